package standin.server;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The flags after the jar's name. */
final class Options {
    private static final Map<String, String> PROPERTY_FLAGS = Map.of(
            "--port", "server-port",
            "--host", "server-ip",
            "--level-name", "level-name",
            "--online-mode", "online-mode",
            "--max-players", "max-players");

    final Map<String, String> properties = new HashMap<>();
    final List<Path> addedPlugins = new ArrayList<>();
    final List<Path> addedPluginFolders = new ArrayList<>();
    Path plugins = Path.of("plugins");
    Path config = Path.of("server.properties");
    /** Null unless a flag names the parent of the world folders. */
    Path worldContainer;
    boolean initSettings;
    boolean upgradesWorld;

    /** Throws IllegalArgumentException for a flag that Paper would not take. */
    Options(String[] args, Build build) {
        Deque<String> rest = new ArrayDeque<>(List.of(args));
        while (!rest.isEmpty()) {
            String[] parts = rest.pop().split("=", 2);
            String flag = parts[0];
            if (parts.length == 2) {
                rest.push(parts[1]);
            }
            if (flag.equals("--add-plugin-dir") && !build.atLeast("1.21.11")) {
                throw unknown(flag);
            }
            switch (flag) {
                case "nogui", "--nogui", "--nojline", "--noconsole", "--safeMode" -> { }
                case "--forceUpgrade", "--recreateRegionFiles" -> upgradesWorld = true;
                case "--initSettings" -> initSettings = true;
                case "--plugins", "-P" -> plugins = Path.of(value(flag, rest));
                case "--add-plugin" -> addedPlugins.add(Path.of(value(flag, rest)));
                case "--add-plugin-dir" -> addedPluginFolders.add(Path.of(value(flag, rest)));
                case "--config" -> config = Path.of(value(flag, rest));
                case "--world-container", "--world-dir", "--universe", "-W" -> worldContainer = Path.of(value(flag, rest));
                default -> {
                    if (!PROPERTY_FLAGS.containsKey(flag)) {
                        throw unknown(flag);
                    }
                    properties.put(PROPERTY_FLAGS.get(flag), value(flag, rest));
                }
            }
        }
    }

    private static IllegalArgumentException unknown(String flag) {
        return new IllegalArgumentException(flag + " is not a recognized option");
    }

    private static String value(String flag, Deque<String> rest) {
        if (rest.isEmpty()) {
            throw new IllegalArgumentException("Option " + flag + " requires an argument");
        }
        return rest.pop();
    }
}

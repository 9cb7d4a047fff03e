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
    Path plugins = Path.of("plugins");
    Path config = Path.of("server.properties");
    Path worlds = Path.of("");
    boolean initSettings;

    /** Throws IllegalArgumentException for a flag that Paper would not take. */
    Options(String[] args) {
        Deque<String> rest = new ArrayDeque<>(List.of(args));
        while (!rest.isEmpty()) {
            String flag = rest.pop();
            switch (flag) {
                case "nogui", "--nogui", "--nojline", "--noconsole" -> { }
                case "--initSettings" -> initSettings = true;
                case "--plugins", "-P" -> plugins = Path.of(value(flag, rest));
                case "--add-plugin" -> addedPlugins.add(Path.of(value(flag, rest)));
                case "--config" -> config = Path.of(value(flag, rest));
                case "--world-dir" -> worlds = Path.of(value(flag, rest));
                default -> {
                    if (!PROPERTY_FLAGS.containsKey(flag)) {
                        throw new IllegalArgumentException(flag + " is not a recognized option");
                    }
                    properties.put(PROPERTY_FLAGS.get(flag), value(flag, rest));
                }
            }
        }
    }

    private static String value(String flag, Deque<String> rest) {
        if (rest.isEmpty()) {
            throw new IllegalArgumentException("Option " + flag + " requires an argument");
        }
        return rest.pop();
    }
}

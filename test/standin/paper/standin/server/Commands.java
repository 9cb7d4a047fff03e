package standin.server;

import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The console's commands. `standin:join NAME` and `standin:leave NAME` take the place of a game client. */
final class Commands {
    private static final int SAY_LIMIT = 256;

    private final Server server;
    private boolean versionChecked;

    Commands(Server server) {
        this.server = server;
    }

    String run(String line) {
        try {
            String reply = dispatch(line, line.split(" "));
            return reply != null ? reply : "Unknown or incomplete command. See below for error\n" + line + "<--[HERE]";
        } catch (IOException | RuntimeException e) {
            return "Error executing: " + line + " (" + e.getMessage() + ")";
        }
    }

    private String dispatch(String line, String[] words) throws IOException {
        String rest = line.substring(words[0].length()).strip();
        return switch (words[0].replace("minecraft:", "").replace("bukkit:", "")) {
            case "list" -> "There are " + server.players.online.size() + " of a max of "
                    + server.settings.number("max-players") + " players online: " + String.join(", ", server.players.online);
            case "say" -> say(rest);
            case "tellraw" -> rest.startsWith("@a ") ? tellraw(rest.substring("@a ".length())) : null;
            case "save-all" -> rest.isEmpty() || rest.equals("flush") ? save() : null;
            case "save-off" -> autosave(false, "Automatic saving is now disabled", "Saving is already turned off");
            case "save-on" -> autosave(true, "Automatic saving is now enabled", "Saving is already turned on");
            case "stop" -> stop();
            case "setblock" -> setBlock(words);
            case "execute" -> rest.startsWith("if block ") ? testBlock(words) : null;
            case "plugins", "pl" -> PluginReplies.list(server.plugins.all, server.build);
            case "version" -> rest.isEmpty() ? version() : PluginReplies.version(server.plugins.all, rest);
            case "standin:join" -> join(rest);
            case "standin:leave" -> leave(rest);
            default -> pluginCommand(words);
        };
    }

    private String say(String text) throws IOException {
        if (text.length() > SAY_LIMIT) {
            return "Chat message was too long (" + text.length() + " > maximum " + SAY_LIMIT + " characters)";
        }
        Log.info("[Not Secure] [Rcon] " + text);
        server.players.tell("[Rcon] " + text);
        return "";
    }

    private String tellraw(String component) throws IOException {
        Matcher text = Pattern.compile("\"text\":\"((?:[^\"\\\\]|\\\\.)*)\"").matcher(component);
        if (!text.find()) {
            return "Invalid chat component: " + component + "<--[HERE]";
        }
        server.players.tell(text.group(1));
        return server.players.online.isEmpty() ? "No player was found" : "";
    }

    private String save() {
        String begun = "Saving the game (this may take a moment!)";
        try {
            server.save();
            return begun + feedback("Saved the game");
        } catch (IOException e) {
            return begun + "Unable to save the game (is there enough disk space?)";
        }
    }

    private String autosave(boolean on, String changed, String unchanged) {
        if (server.autosave == on) {
            return unchanged;
        }
        server.autosave = on;
        return feedback(changed);
    }

    private String stop() {
        server.requestStop();
        return feedback("Stopping the server");
    }

    private String setBlock(String[] words) {
        int[] at = position(words, 1);
        server.world.setBlock(at[0], at[1], at[2], words[4]);
        return "Changed the block at " + at[0] + ", " + at[1] + ", " + at[2];
    }

    private String testBlock(String[] words) {
        int[] at = position(words, 3);
        return server.world.block(at[0], at[1], at[2]).equals(words[6]) ? "Test passed" : "Test failed";
    }

    private String version() {
        if (!versionChecked) {
            versionChecked = true;
            return "§f§oChecking version, please wait...\n";
        }
        return "§fThis server is running Paper version " + server.build.name()
                + " (Implementing API version " + server.build.minecraft() + "-R0.1-SNAPSHOT)\n";
    }

    private String join(String name) {
        server.players.join(name);
        return name + " joined the game";
    }

    private String leave(String name) {
        server.players.leave(name);
        return name + " left the game";
    }

    private String pluginCommand(String[] words) {
        String[] name = words[0].split(":");
        for (PluginJar jar : server.plugins.enabled()) {
            if (name.length == 2 && jar.descriptor.name().equalsIgnoreCase(name[0])) {
                String[] unprefixed = Arrays.copyOf(words, words.length);
                unprefixed[0] = name[1];
                return jar.instance.onCommand(unprefixed);
            }
        }
        return null;
    }

    private static int[] position(String[] words, int first) {
        return new int[] {
            Integer.parseInt(words[first]), Integer.parseInt(words[first + 1]), Integer.parseInt(words[first + 2])
        };
    }

    private static String feedback(String message) {
        Log.info("[Rcon: " + message + "]");
        return message;
    }
}

package standin.api;

import java.nio.file.Path;

/** What a plugin's main class extends. Every method runs on the server's main thread. */
public abstract class Plugin {
    /** What the server tells a plugin about itself. */
    public record Context(String name, String minecraft, Path dataFolder) {}

    public abstract void onEnable(Context context) throws Exception;

    /** Runs at each tick. What it throws crashes the server. */
    public abstract void onTick();

    /** Runs before the world is written. */
    public abstract void onSave();

    /** Answers a command under the plugin's own prefix, or returns null if there is no such command. */
    public abstract String onCommand(String[] words);
}

package standin.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What happens before any port is open. Each refusal exits with 0, and SIGTERM ends the process at once. */
final class Startup {
    private Startup() {}

    static void run(Build build, String[] args) throws IOException, InterruptedException {
        Options options;
        try {
            options = new Options(args);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\nOption                                 Description");
            return;
        }
        Thread.currentThread().setName("ServerMain");
        Log.open();
        Log.info("[bootstrap] Loading Paper " + build.name() + " for Minecraft " + build.minecraft());
        Plugins plugins = new Plugins(PluginScan.run(options), options.plugins);
        Settings settings = new Settings(options, build);
        if (!eulaAccepted() || options.initSettings) {
            return;
        }
        World world;
        try {
            world = new World(options.worlds.resolve(settings.text("level-name")), build);
            Migration.run(world.folder, build);
        } catch (IOException e) {
            Log.error("Failed to start the minecraft server", e);
            return;
        }
        Thread.currentThread().setName("Server thread");
        new Server(build, settings, plugins, world).run();
    }

    private static boolean eulaAccepted() throws IOException {
        Path file = Path.of("eula.txt");
        if (Boolean.getBoolean("com.mojang.eula.agree")) {
            Log.warn("You have used the Paper command line EULA agreement flag.");
            return true;
        }
        if (!Files.exists(file)) {
            Files.writeString(file, "eula=false\n");
        }
        if (Boolean.parseBoolean(Settings.read(file).getProperty("eula"))) {
            return true;
        }
        Log.info("You need to agree to the EULA in order to run the server. Go to eula.txt for more info.");
        return false;
    }
}

package standin.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Properties;
import standin.api.Plugin;

/** The main class of every generated plugin jar. The jar's behaviour.properties says how it misbehaves. */
public final class ScriptedPlugin extends Plugin {
    private final Properties behaviour = new Properties();
    private long stallSeconds;

    @Override
    public void onEnable(Context context) throws IOException {
        try (InputStream in = getClass().getResourceAsStream("/behaviour.properties")) {
            behaviour.load(in);
        }
        pause(number("enableSeconds"));
        if (flag("failsToEnable")) {
            throw new IllegalStateException(context.name() + " could not reach its database");
        }
        if (List.of(behaviour.getProperty("failsOn", "").split(",")).contains(context.minecraft())) {
            throw new NoSuchMethodError("net.minecraft.server.level.ServerLevel.tickChunk on " + context.minecraft());
        }
        String needed = behaviour.getProperty("needsFile", "");
        if (!needed.isEmpty() && !Files.exists(context.dataFolder().resolve(needed))) {
            throw new IllegalStateException(context.dataFolder().resolve(needed) + " is missing");
        }
        if (flag("haltsOnEnable")) {
            Runtime.getRuntime().halt(134);
        }
        if (number("port") != 0) {
            listen((int) number("port"), context.name());
        }
    }

    @Override
    public void onTick() {
        if (flag("crashesServer")) {
            throw new IllegalStateException("Ticking entity");
        }
        pause(stallSeconds);
        stallSeconds = 0;
    }

    @Override
    public void onSave() {
        pause(number("saveSeconds"));
    }

    /** `stall SECONDS` freezes the main thread from the next tick, so that its own reply still gets out. */
    @Override
    public String onCommand(String[] words) {
        if (words.length != 2 || !words[0].equals("stall")) {
            return null;
        }
        stallSeconds = Long.parseLong(words[1]);
        return "§eStalling\n";
    }

    private static void listen(int port, String name) throws IOException {
        ServerSocket listener = new ServerSocket(port);
        byte[] reply = ("HTTP/1.0 200 OK\r\n\r\n" + name + "\n").getBytes(StandardCharsets.UTF_8);
        Thread thread = new Thread(() -> {
            while (true) {
                try (Socket client = listener.accept()) {
                    client.getInputStream().read(new byte[4096]);
                    client.getOutputStream().write(reply);
                } catch (IOException clientLeft) {
                    continue;
                }
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private boolean flag(String key) {
        return Boolean.parseBoolean(behaviour.getProperty(key));
    }

    private long number(String key) {
        return Long.parseLong(behaviour.getProperty(key, "0"));
    }

    private static void pause(long seconds) {
        try {
            Thread.sleep(seconds * 1000);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

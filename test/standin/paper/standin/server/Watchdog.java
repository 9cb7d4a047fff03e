package standin.server;

import java.io.IOException;

/** Stops a server whose main thread has not ticked for the timeout-time of spigot.yml. */
final class Watchdog implements Runnable {
    private static final long CHECK_MILLIS = 5_000;
    private static final long WARN_MILLIS = 10_000;
    private static final int EXIT_CODE = 70;

    private final Server server;
    private final long timeoutMillis;

    Watchdog(Server server) throws IOException {
        this.server = server;
        Yaml spigot = Yaml.settings("spigot.yml", "settings:\n  timeout-time: 60\n  restart-on-crash: true\n");
        timeoutMillis = 1000 * Long.parseLong(spigot.get("settings").get("timeout-time").or("60"));
    }

    @Override
    public void run() {
        try {
            for (long silent = 0; silent <= timeoutMillis; silent = System.currentTimeMillis() - server.lastTick) {
                if (silent > WARN_MILLIS) {
                    Log.error("The server has not responded for " + silent / 1000 + " seconds! Creating thread dump");
                }
                Thread.sleep(CHECK_MILLIS);
            }
        } catch (InterruptedException e) {
            return;
        }
        Log.error("The server has stopped responding! This is (probably) not a Paper bug.");
        server.stop();
        Runtime.getRuntime().halt(EXIT_CODE);
    }
}

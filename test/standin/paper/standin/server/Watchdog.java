package standin.server;

/** Stops a server whose main thread has not ticked for the timeout-time of spigot.yml. */
final class Watchdog implements Runnable {
    private static final long CHECK_MILLIS = 1_000;
    private static final long FIRST_WARNING_MILLIS = 10_000;
    private static final long WARNING_MILLIS = 5_000;
    private static final int EXIT_CODE = 70;

    private final Server server;

    Watchdog(Server server) {
        this.server = server;
    }

    @Override
    public void run() {
        try {
            awaitFreeze(server.config.watchdogMillis());
        } catch (InterruptedException e) {
            return;
        }
        Log.error("The server has stopped responding! This is (probably) not a Paper bug.");
        server.stop();
        Runtime.getRuntime().halt(EXIT_CODE);
    }

    private void awaitFreeze(long timeoutMillis) throws InterruptedException {
        long lastWarning = 0;
        while (true) {
            Thread.sleep(CHECK_MILLIS);
            long now = System.currentTimeMillis();
            long silent = now - server.lastTick;
            if (silent > timeoutMillis) {
                return;
            }
            if (silent > FIRST_WARNING_MILLIS && now - lastWarning >= WARNING_MILLIS) {
                lastWarning = now;
                Log.error("The server has not responded for " + silent / 1000 + " seconds! Creating thread dump");
            }
        }
    }
}

package standin.server;

/** The time that slow storage would take over the chunks that are not saved yet. */
final class WriteQueue {
    private long flushMillis;
    private long backgroundMillis;
    private long busyUntil;

    /** Sets how long the next save takes: on the main thread if it is a flush, else in the background. */
    void delay(long flushSeconds, long backgroundSeconds) {
        flushMillis = 1000 * flushSeconds;
        backgroundMillis = 1000 * backgroundSeconds;
    }

    void start() {
        busyUntil = Math.max(busyUntil, System.currentTimeMillis() + backgroundMillis);
        delay(0, 0);
    }

    void flush() throws InterruptedException {
        Thread.sleep(Math.max(flushMillis, busyUntil - System.currentTimeMillis()));
        delay(0, 0);
    }
}

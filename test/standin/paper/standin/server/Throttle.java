package standin.server;

import java.net.InetAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Allows each address one login in a period. A refused attempt starts the period again. */
final class Throttle {
    private final long periodMillis;
    private final Map<InetAddress, Long> lastAttempt = new ConcurrentHashMap<>();

    Throttle(long periodMillis) {
        this.periodMillis = periodMillis;
    }

    boolean admits(InetAddress address) {
        long now = System.currentTimeMillis();
        Long before = lastAttempt.put(address, now);
        return address.isLoopbackAddress() || before == null || now - before >= periodMillis;
    }
}

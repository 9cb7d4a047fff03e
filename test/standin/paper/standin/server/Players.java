package standin.server;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListSet;

/** Who is online. What a player would see on screen is appended to screens/NAME.txt. */
final class Players {
    final Set<String> online = new ConcurrentSkipListSet<>();

    void join(String name) {
        if (online.add(name)) {
            Log.info(name + " joined the game");
        }
    }

    void leave(String name) {
        if (online.remove(name)) {
            Log.info(name + " left the game");
        }
    }

    void tell(String text) {
        for (String name : online) {
            try {
                Path screen = Files.createDirectories(Path.of("screens")).resolve(name + ".txt");
                Files.writeString(screen, text + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            } catch (IOException diskFull) {
                Log.info("[Screen of " + name + "] " + text);
            }
        }
    }

    /** The identity that a server in offline mode gives a name. */
    static UUID offlineId(String name) {
        return UUID.nameUUIDFromBytes(("OfflinePlayer:" + name).getBytes(StandardCharsets.UTF_8));
    }

    void disconnectAll(String reason) {
        tell(reason);
        for (String name : online) {
            leave(name);
        }
    }
}

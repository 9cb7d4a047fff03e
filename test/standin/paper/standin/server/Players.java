package standin.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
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

    void tell(String text) throws IOException {
        for (String name : online) {
            Path screen = Files.createDirectories(Path.of("screens")).resolve(name + ".txt");
            Files.writeString(screen, text + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
    }

    void disconnectAll(String reason) throws IOException {
        tell(reason);
        for (String name : online) {
            leave(name);
        }
    }
}

package standin.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** version_history.json, which 26.2 moved into .paper/. */
final class VersionHistory {
    private static final String CURRENT = "\"currentVersion\":\"";

    private VersionHistory() {}

    static void record(Build build) throws IOException {
        Path file = Path.of("version_history.json");
        if (build.atLeast("26.2")) {
            Path moved = Files.createDirectories(Path.of(".paper")).resolve(file);
            if (Files.exists(file) && !Files.exists(moved)) {
                Files.move(file, moved);
            }
            file = moved;
        }
        String now = (build.atLeast("1.20.5")
                ? build.minecraft() + "-" + build.number() + "-" + Build.COMMIT
                : "git-Paper-" + build.number()) + " (MC: " + build.minecraft() + ")";
        String before = Files.exists(file) ? current(Files.readString(file)) : null;
        if (!now.equals(before)) {
            String old = before == null ? "" : "\"oldVersion\":\"" + before + "\",";
            Files.writeString(file, "{" + old + CURRENT + now + "\"}");
        }
    }

    private static String current(String json) {
        int key = json.indexOf(CURRENT);
        int start = key + CURRENT.length();
        return key < 0 ? null : json.substring(start, json.indexOf('"', start));
    }
}

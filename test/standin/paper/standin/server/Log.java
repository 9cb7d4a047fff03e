package standin.server;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.zip.GZIPOutputStream;

/** The console and logs/latest.log, each in its own format. */
final class Log {
    private static final Path LATEST = Path.of("logs", "latest.log");
    private static PrintStream file = new PrintStream(OutputStream.nullOutputStream());

    private Log() {}

    /** On a full disk only the console is left. */
    static void open() {
        try {
            Files.createDirectories(LATEST.getParent());
            if (Files.exists(LATEST)) {
                try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(nextArchive()))) {
                    Files.copy(LATEST, out);
                }
            }
            file = new PrintStream(Files.newOutputStream(LATEST), true, StandardCharsets.UTF_8);
        } catch (IOException e) {
            System.err.println("Unable to create file " + LATEST + " " + e);
        }
    }

    static void info(String message) {
        write("INFO", message);
    }

    static void warn(String message) {
        write("WARN", message);
    }

    static void error(String message) {
        write("ERROR", message);
    }

    static void error(String message, Throwable cause) {
        StringWriter trace = new StringWriter();
        cause.printStackTrace(new PrintWriter(trace));
        write("ERROR", message + "\n" + trace.toString().stripTrailing());
    }

    private static Path nextArchive() {
        LocalDate today = LocalDate.ofEpochDay(System.currentTimeMillis() / 86_400_000);
        for (int n = 1; ; n++) {
            Path archive = LATEST.resolveSibling(today + "-" + n + ".log.gz");
            if (!Files.exists(archive)) {
                return archive;
            }
        }
    }

    private static synchronized void write(String level, String message) {
        long seconds = System.currentTimeMillis() / 1000;
        String time = twoDigits(seconds / 3600 % 24) + ":" + twoDigits(seconds / 60 % 60) + ":" + twoDigits(seconds % 60);
        System.out.println("[" + time + " " + level + "]: " + message);
        file.println("[" + time + "] [" + Thread.currentThread().getName() + "/" + level + "]: " + message);
    }

    private static String twoDigits(long number) {
        return (number < 10 ? "0" : "") + number;
    }
}

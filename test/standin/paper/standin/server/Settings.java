package standin.server;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;

/** server.properties, which is read once and written back with every missing key. */
final class Settings {
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("broadcast-rcon-to-ops", "true"),
            Map.entry("difficulty", "easy"),
            Map.entry("enable-rcon", "false"),
            Map.entry("enable-status", "true"),
            Map.entry("level-name", "world"),
            Map.entry("level-type", "minecraft:normal"),
            Map.entry("max-players", "20"),
            Map.entry("motd", "A Minecraft Server"),
            Map.entry("online-mode", "true"),
            Map.entry("rcon.password", ""),
            Map.entry("rcon.port", "25575"),
            Map.entry("server-ip", ""),
            Map.entry("server-port", "25565"),
            Map.entry("view-distance", "10"));

    private final Properties values;

    Settings(Options options, Build build) throws IOException {
        values = read(options.config);
        values.putAll(options.properties);
        DEFAULTS.forEach(values::putIfAbsent);
        values.putIfAbsent("white-list", String.valueOf(build.atLeast("26.3")));
        if (Files.exists(options.config) && !Files.isWritable(options.config)) {
            Log.warn("Can not write to file " + options.config + ", skipping.");
            return;
        }
        try (Writer out = Files.newBufferedWriter(options.config)) {
            values.store(out, "Minecraft server properties");
        }
    }

    /** Reads a properties file as UTF-8 or, failing that, as ISO-8859-1. A missing file is empty. */
    static Properties read(Path file) throws IOException {
        if (!Files.exists(file)) {
            return new Properties();
        }
        try {
            return read(file, StandardCharsets.UTF_8);
        } catch (CharacterCodingException e) {
            return read(file, StandardCharsets.ISO_8859_1);
        }
    }

    private static Properties read(Path file, Charset charset) throws IOException {
        Properties values = new Properties();
        try (Reader in = Files.newBufferedReader(file, charset)) {
            values.load(in);
        }
        return values;
    }

    String text(String key) {
        return values.getProperty(key, "");
    }

    boolean flag(String key) {
        return Boolean.parseBoolean(text(key));
    }

    int number(String key) {
        try {
            return Integer.parseInt(text(key));
        } catch (NumberFormatException e) {
            return Integer.parseInt(DEFAULTS.get(key));
        }
    }
}

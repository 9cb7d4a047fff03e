package standin.server;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A jar's paper-plugin.yml or, if it has none, its plugin.yml. */
record Descriptor(
        boolean paper, String name, String version, String main, String apiVersion,
        List<String> depend, List<String> provides) {
    private static final List<String> RESERVED = List.of("bukkit", "minecraft", "mojang", "spigot", "paper");

    static Descriptor read(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry paper = zip.getEntry("paper-plugin.yml");
            ZipEntry entry = paper != null ? paper : zip.getEntry("plugin.yml");
            if (entry == null) {
                throw new IOException(jar + " does not contain a paper-plugin.yml or plugin.yml!");
            }
            String text = new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8);
            return of(Yaml.parse(text), paper != null);
        }
    }

    private static Descriptor of(Yaml yaml, boolean paper) throws IOException {
        String name = required(yaml, "name");
        if (!name.matches("[A-Za-z0-9_.-]+") || RESERVED.contains(name.toLowerCase(Locale.ROOT))) {
            throw new IOException("Restricted name, cannot use " + name + " as a plugin name.");
        }
        return new Descriptor(
                paper, name, required(yaml, "version"), required(yaml, "main"),
                paper ? required(yaml, "api-version") : yaml.get("api-version").or(null),
                paper ? paperDependencies(yaml.get("dependencies")) : names(yaml, "depend"),
                names(yaml, "provides"));
    }

    private static List<String> paperDependencies(Yaml phases) {
        List<String> required = new ArrayList<>();
        for (Yaml phase : phases.children.values()) {
            for (var dependency : phase.children.entrySet()) {
                if (dependency.getValue().get("required").or("true").equals("true")) {
                    required.add(dependency.getKey());
                }
            }
        }
        return required;
    }

    private static List<String> names(Yaml yaml, String key) throws IOException {
        if (yaml.get(key).or(null) != null) {
            throw new IOException(key + " is of wrong type");
        }
        List<String> names = new ArrayList<>();
        for (String name : yaml.get(key).items) {
            names.add(name.replace(' ', '_'));
        }
        return names;
    }

    private static String required(Yaml yaml, String key) throws IOException {
        String value = yaml.get(key).or(null);
        if (value == null) {
            throw new IOException(key + " is not defined");
        }
        return value;
    }

    /** Says whether a server takes this api-version. It is a minimum, which Paper plugins are not held to. */
    boolean loadsOn(Build build) {
        if (apiVersion == null) {
            return true;
        }
        if (!apiVersion.matches(build.atLeast("1.20.5") ? "\\d+\\.\\d+(\\.\\d+)?" : "1\\.\\d+")) {
            return false;
        }
        return paper ? Build.compare(apiVersion, "1.19") >= 0 : build.atLeast(apiVersion);
    }

    String title() {
        return name + " v" + version;
    }
}

package standin.server;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A jar's paper-plugin.yml or, if it has none, its plugin.yml. */
record Descriptor(
        boolean paper, String name, String version, String main, String apiVersion,
        List<String> depend, List<String> provides, List<String> libraries) {
    private static final List<String> RESERVED = List.of("bukkit", "minecraft", "mojang", "spigot", "paper");

    static Descriptor read(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry paper = zip.getEntry("paper-plugin.yml");
            ZipEntry entry = paper != null ? paper : zip.getEntry("plugin.yml");
            if (entry == null) {
                throw new IOException(jar + " does not contain a paper-plugin.yml or plugin.yml!");
            }
            byte[] text = zip.getInputStream(entry).readAllBytes();
            return paper != null ? of(Yaml.parse(text), true) : of(Yaml.parseKeepingDecimals(text), false);
        }
    }

    private static Descriptor of(Yaml yaml, boolean paper) throws IOException {
        String name = required(yaml, "name");
        if (!name.matches("[A-Za-z0-9_.-]+") || RESERVED.contains(name.toLowerCase(Locale.ROOT))) {
            throw new IOException("Restricted name, cannot use " + name + " as a plugin name.");
        }
        return new Descriptor(
                paper, name, required(yaml, "version"), required(yaml, "main"),
                paper ? required(yaml, "api-version") : yaml.get("api-version").text(null),
                paper ? paperDependencies(yaml.get("dependencies")) : names(yaml, "depend"),
                names(yaml, "provides"), paper ? List.of() : names(yaml, "libraries"));
    }

    /** The older form is a list, in which a dependency is optional unless it says otherwise. */
    private static List<String> paperDependencies(Yaml dependencies) throws IOException {
        List<String> required = new ArrayList<>();
        for (Yaml dependency : dependencies.items()) {
            if (dependency.get("required").flag(false)) {
                required.add(required(dependency, "name"));
            }
        }
        for (Yaml phase : dependencies.entries().values()) {
            phase.entries().forEach((name, dependency) -> {
                if (dependency.get("required").flag(true)) {
                    required.add(name);
                }
            });
        }
        return required;
    }

    private static List<String> names(Yaml yaml, String key) throws IOException {
        Yaml list = yaml.get(key);
        if (list.value() != null && !(list.value() instanceof List)) {
            throw new IOException(key + " is of wrong type");
        }
        List<String> names = new ArrayList<>();
        for (Yaml name : list.items()) {
            names.add(name.text("").replace(' ', '_'));
        }
        return names;
    }

    private static String required(Yaml yaml, String key) throws IOException {
        String value = yaml.get(key).text(null);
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
        if (paper && !build.atLeast("1.20.5")) {
            return List.of("1.19", "1.20").contains(apiVersion);
        }
        return paper ? Build.compare(apiVersion, "1.19") >= 0 : build.atLeast(apiVersion);
    }

    /** Says whether settings.minimum-api of bukkit.yml rules the plugin out. */
    boolean olderThan(String minimum) {
        return !paper && minimum.matches("\\d+(\\.\\d+)+") && (apiVersion == null || Build.compare(apiVersion, minimum) < 0);
    }

    String title() {
        return name + " v" + version;
    }
}

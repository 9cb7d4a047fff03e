package standin.server;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** Finds the plugin jars, and applies the update folder to them. */
final class PluginScan {
    private PluginScan() {}

    static List<PluginJar> run(Options options) throws IOException {
        Files.createDirectories(options.plugins);
        String updates = Yaml.settings("bukkit.yml", "settings:\n  update-folder: update\n")
                .get("settings").get("update-folder").or("update");
        List<Path> jars = new ArrayList<>(files(options.plugins, "*.jar"));
        jars.addAll(options.addedPlugins);
        List<PluginJar> found = new ArrayList<>();
        for (Path installed : jars) {
            try {
                Path jar = updates.isBlank() ? installed : update(installed, options.plugins.resolve(updates));
                Descriptor descriptor = Descriptor.read(jar);
                if (descriptor.name().equalsIgnoreCase("spark")) {
                    Log.info("The spark plugin will not be loaded as this server bundles the spark profiler.");
                } else {
                    found.add(new PluginJar(jar, descriptor));
                }
            } catch (IOException e) {
                Log.error("[DirectoryProviderSource] Error loading plugin: " + e.getMessage(), e);
            }
        }
        Log.info("[PluginInitializerManager] Initialized " + found.size() + (found.size() == 1 ? " plugin" : " plugins"));
        announce(found, true);
        announce(found, false);
        return found;
    }

    private static void announce(List<PluginJar> found, boolean paper) {
        List<String> names = new ArrayList<>();
        for (PluginJar jar : found) {
            if (jar.descriptor.paper() == paper) {
                names.add(jar.descriptor.name() + " (" + jar.descriptor.version() + ")");
            }
        }
        if (!names.isEmpty()) {
            Log.info("[PluginInitializerManager] " + (paper ? "Paper" : "Bukkit") + " plugins (" + names.size() + "):\n - "
                    + String.join(", ", names));
        }
    }

    /** Replaces a jar with the first update of the same plugin name, whatever its version or suffix. */
    private static Path update(Path installed, Path folder) throws IOException {
        for (Path update : files(folder, "*")) {
            if (Descriptor.read(installed).name().equals(nameIn(update))) {
                Files.delete(installed);
                return Files.move(update, installed.resolveSibling(update.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        return installed;
    }

    private static String nameIn(Path jar) {
        try {
            return Descriptor.read(jar).name();
        } catch (IOException unreadable) {
            return null;
        }
    }

    /** Lists regular files in the file system's order, following links. */
    static List<Path> files(Path folder, String glob) throws IOException {
        List<Path> files = new ArrayList<>();
        if (!Files.isDirectory(folder)) {
            return files;
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
            for (Path entry : entries) {
                if (Files.isRegularFile(entry)) {
                    files.add(entry);
                }
            }
        }
        return files;
    }
}

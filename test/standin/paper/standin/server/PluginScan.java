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

    static Plugins run(Options options, Build build, Config config) throws IOException {
        Files.createDirectories(options.plugins);
        Remapper remapper = new Remapper(build, options.plugins);
        Path updates = options.plugins.resolve(config.updateFolder());
        List<PluginJar> found = new ArrayList<>();
        for (Path installed : jars(options)) {
            try {
                Path jar = config.updateFolder().isBlank() ? installed : update(installed, updates);
                Descriptor descriptor = Descriptor.read(jar);
                if (isBundled(descriptor, build)) {
                    Log.info("The spark plugin will not be loaded as this server bundles the spark profiler.");
                } else if (remapper.accepts(jar, descriptor)) {
                    found.add(new PluginJar(jar, descriptor));
                }
            } catch (IOException e) {
                Log.error("[DirectoryProviderSource] Error loading plugin: " + e.getMessage(), e);
            }
        }
        if (build.atLeast("1.21.1")) {
            Log.info("[PluginInitializerManager] Initialized " + found.size() + (found.size() == 1 ? " plugin" : " plugins"));
            announce(found, true);
            announce(found, false);
        }
        return new Plugins(found, options.plugins, updates);
    }

    private static List<Path> jars(Options options) throws IOException {
        List<Path> jars = new ArrayList<>();
        // Paper's test for hidden files looks at the first element of the path, not the last.
        if (options.plugins.isAbsolute() || !options.plugins.toString().startsWith(".")) {
            jars.addAll(files(options.plugins, "*.jar"));
        }
        jars.addAll(options.addedPlugins);
        for (Path folder : options.addedPluginFolders) {
            jars.addAll(files(folder, "*.jar"));
        }
        return jars;
    }

    private static boolean isBundled(Descriptor descriptor, Build build) {
        return descriptor.name().equalsIgnoreCase("spark") && build.atLeast("1.21") && !Boolean.getBoolean("paper.preferSparkPlugin");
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
                Files.write(installed, Files.readAllBytes(update));
                Path renamed = Files.move(installed, installed.resolveSibling(update.getFileName()), StandardCopyOption.REPLACE_EXISTING);
                Files.delete(update);
                return renamed;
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

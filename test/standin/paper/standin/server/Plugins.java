package standin.server;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All the plugins that the scan found, working or not. */
final class Plugins {
    final List<PluginJar> all;
    private final Path folder;

    Plugins(List<PluginJar> all, Path folder) {
        this.all = all;
        this.folder = folder;
    }

    /** Loads one jar for each name: the one that was scanned last. */
    void load(Build build) {
        Map<String, PluginJar> byName = new LinkedHashMap<>();
        Set<String> present = new HashSet<>();
        for (PluginJar jar : all) {
            PluginJar loser = byName.put(jar.descriptor.name(), jar);
            if (loser != null) {
                Log.error("[ModernPluginLoadingStrategy] Ambiguous plugin name '" + jar.descriptor.name() + "' for files '"
                        + jar.file + "' and '" + loser.file + "' in '" + folder + "'");
            }
            present.add(jar.descriptor.name());
            present.addAll(jar.descriptor.provides());
        }
        for (PluginJar jar : byName.values()) {
            jar.load(build, present);
        }
    }

    void enable(Build build) {
        for (PluginJar jar : all) {
            if (jar.instance != null) {
                jar.enable(build, folder);
            }
        }
    }

    List<PluginJar> enabled() {
        List<PluginJar> enabled = new ArrayList<>();
        for (PluginJar jar : all) {
            if (jar.enabled) {
                enabled.add(jar);
            }
        }
        return enabled;
    }
}

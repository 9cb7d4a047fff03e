package standin.server;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import standin.api.Plugin;

/** One plugin, from its jar to being enabled. No failure of it stops the server. */
final class PluginJar {
    final Path file;
    final Descriptor descriptor;
    /** Null unless the plugin has loaded. */
    Plugin instance;
    boolean enabled;

    PluginJar(Path file, Descriptor descriptor) {
        this.file = file;
        this.descriptor = descriptor;
    }

    void load(Build build, Set<String> present, String minimumApi) {
        List<String> missing = new ArrayList<>(descriptor.depend());
        missing.removeAll(present);
        if (!missing.isEmpty()) {
            Log.error("[ModernPluginLoadingStrategy] Could not load '" + file + "' in '" + file.getParent() + "'\n"
                    + "org.bukkit.plugin.UnknownDependencyException: Unknown/missing dependency plugins: " + missing
                    + ". Please download and install these plugins to run '" + descriptor.name() + "'.");
            return;
        }
        String failure = "[ModernPluginLoadingStrategy] Could not load plugin '" + file.getFileName() + "' in folder '"
                + file.getParent() + "'\norg.bukkit.plugin.InvalidPluginException: ";
        if (!descriptor.loadsOn(build)) {
            Log.error(failure + "Unsupported API version " + descriptor.apiVersion());
            return;
        }
        if (descriptor.olderThan(minimumApi)) {
            Log.error(failure + "Plugin API version " + descriptor.apiVersion() + " is lower than the minimum allowed version.");
            return;
        }
        try {
            Libraries.resolve(descriptor);
        } catch (IOException e) {
            Log.error(failure + "java.lang.RuntimeException: Error resolving libraries\nCaused by: " + e);
            return;
        }
        if (descriptor.apiVersion() == null) {
            Log.warn("Legacy plugin " + descriptor.title() + " does not specify an api-version.");
        }
        try {
            ClassLoader loader = new URLClassLoader(new URL[] {file.toUri().toURL()}, Plugin.class.getClassLoader());
            instance = loader.loadClass(descriptor.main()).asSubclass(Plugin.class).getConstructor().newInstance();
            log("Loading server plugin");
        } catch (IOException | ReflectiveOperationException | LinkageError | ClassCastException e) {
            Log.error(failure + e + "\nCaused by: " + e);
        }
    }

    void enable(Plugin.Context context) {
        log("Enabling");
        enabled = true;
        try {
            instance.onEnable(context);
        } catch (Exception | LinkageError e) {
            Log.error("Error occurred while enabling " + descriptor.title() + " (Is it up to date?)", e);
            disable();
        }
    }

    void disable() {
        log("Disabling");
        enabled = false;
    }

    private void log(String action) {
        Log.info("[" + descriptor.name() + "] " + action + " " + descriptor.title());
    }
}

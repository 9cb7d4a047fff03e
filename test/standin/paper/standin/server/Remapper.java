package standin.server;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** From 1.20.5 to 1.21.11 Paper rewrites plugin jars, and up to 1.21.4 it fails on any class for Java 25. */
final class Remapper {
    private static final int VERSION_OFFSET = 6;
    private static final int JAVA_25 = 69;

    private final boolean failsOnJava25;

    Remapper(Build build, Path pluginFolder) throws IOException {
        boolean active = build.between("1.20.5", "26.1") && !Boolean.getBoolean("paper.disablePluginRemapping");
        if (active) {
            Files.createDirectories(pluginFolder.resolve(".paper-remapped"));
        }
        failsOnJava25 = active && !build.atLeast("1.21.5");
    }

    boolean accepts(Path file, Descriptor descriptor) throws IOException {
        if (!failsOnJava25) {
            return true;
        }
        try (JarFile jar = new JarFile(file.toFile())) {
            int version = needsRemapping(jar.getManifest(), descriptor) ? newestClass(jar) : 0;
            if (version >= JAVA_25) {
                Log.error("[PluginRemapper] Encountered exception remapping plugins\n"
                        + "java.lang.RuntimeException: Failed to remap plugin jar '" + file + "'\n"
                        + "Caused by: java.lang.IllegalArgumentException: Unsupported class file major version " + version);
            }
            return version < JAVA_25;
        }
    }

    private static boolean needsRemapping(Manifest manifest, Descriptor descriptor) {
        String namespace = manifest == null ? null : manifest.getMainAttributes().getValue("paperweight-mappings-namespace");
        return namespace == null ? !descriptor.paper() : !namespace.equals("mojang") && !namespace.equals("mojang+yarn");
    }

    private static int newestClass(JarFile jar) throws IOException {
        int newest = 0;
        for (JarEntry entry : Collections.list(jar.entries())) {
            if (entry.getName().endsWith(".class")) {
                try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
                    in.skipNBytes(VERSION_OFFSET);
                    newest = Math.max(newest, in.readUnsignedShort());
                }
            }
        }
        return newest;
    }
}

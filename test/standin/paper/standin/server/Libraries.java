package standin.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The `libraries` of a plugin.yml. The stand-in behaves as if Maven Central were out of reach, and never asks it. */
final class Libraries {
    private Libraries() {}

    /** Requires each library's jar and POM under libraries/, in Maven's layout. */
    static void resolve(Descriptor plugin) throws IOException {
        if (!plugin.libraries().isEmpty()) {
            Log.info("[SpigotLibraryLoader] [" + plugin.name() + "] Loading " + plugin.libraries().size() + " libraries... please wait");
        }
        for (String library : plugin.libraries()) {
            String[] parts = library.split(":");
            if (parts.length < 3) {
                throw new IOException("Bad artifact coordinates " + library);
            }
            String artifact = parts[1];
            String version = parts[parts.length - 1];
            Path folder = Path.of("libraries", parts[0].replace('.', '/'), artifact, version);
            for (String suffix : List.of(".pom", ".jar")) {
                if (version.endsWith("-SNAPSHOT") || !Files.exists(folder.resolve(artifact + "-" + version + suffix))) {
                    throw new IOException("Could not transfer artifact " + library + " from/to central");
                }
            }
        }
    }
}

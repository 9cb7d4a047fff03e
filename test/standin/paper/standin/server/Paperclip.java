package standin.server;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;

/** The jar's entry point. Like Paper's launcher, it needs Mojang's jar before anything else. */
public final class Paperclip {
    private Paperclip() {}

    public static void main(String[] args) throws Exception {
        if (Path.of("").toAbsolutePath().toString().matches(".*[!+].*")) {
            System.err.println("Cannot run server in a directory with ! or + in the pathname.");
            System.exit(1);
        }
        Build build = Build.read();
        if (Runtime.version().feature() < build.javaMinimum()) {
            System.err.println("Minecraft " + (build.atLeast("26.1") ? "26.1" : build.minecraft())
                    + " and newer requires running the server with Java " + build.javaMinimum() + " or above.");
            System.exit(1);
        }
        Path repository = Path.of(System.getProperty("bundlerRepoDir", ""));
        patch(mojangJar(repository), repository.resolve("versions").resolve(build.minecraft()), build);
        Path library = unpack(repository.resolve("libraries/org/yaml/snakeyaml/snakeyaml.jar"));
        if (Boolean.getBoolean("paperclip.patchonly")) {
            return;
        }
        System.out.println("Starting org.bukkit.craftbukkit.Main");
        URL[] classPath = {Paperclip.class.getProtectionDomain().getCodeSource().getLocation(), library.toUri().toURL()};
        new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader())
                .loadClass("standin.server.Startup").getMethod("main", String[].class).invoke(null, (Object) args);
    }

    private static Path unpack(Path library) throws IOException {
        try (InputStream in = Paperclip.class.getResourceAsStream("/META-INF/libraries/" + library.getFileName())) {
            byte[] content = in.readAllBytes();
            if (!Files.exists(library) || !Arrays.equals(content, Files.readAllBytes(library))) {
                Files.createDirectories(library.getParent());
                Files.write(library, content);
            }
        }
        return library;
    }

    private static Path mojangJar(Path repository) throws IOException, NoSuchAlgorithmException {
        String[] context;
        try (InputStream in = Paperclip.class.getResourceAsStream("/META-INF/download-context")) {
            context = new String(in.readAllBytes(), StandardCharsets.UTF_8).trim().split("\t");
        }
        String hash = context[0];
        String name = context[2];
        Path jar = repository.resolve("cache").resolve(name);
        if (hasHash(jar, hash)) {
            return jar;
        }
        System.out.println("Downloading " + name);
        try (InputStream in = URI.create(context[1]).toURL().openStream()) {
            Files.createDirectories(jar.getParent());
            Files.copy(in, jar, StandardCopyOption.REPLACE_EXISTING);
            if (!hasHash(jar, hash)) {
                throw new IOException("Hash check failed for downloaded file " + name);
            }
        } catch (IOException e) {
            System.err.println("Failed to download " + name);
            e.printStackTrace();
            System.exit(1);
        }
        return jar;
    }

    private static void patch(Path mojangJar, Path folder, Build build) throws IOException {
        Path patched = folder.resolve("paper-" + build.minecraft() + ".jar");
        if (!Files.exists(patched)) {
            System.out.println("Applying patches");
            Files.createDirectories(folder);
            Files.copy(mojangJar, patched);
        }
    }

    private static boolean hasHash(Path file, String sha256) throws IOException, NoSuchAlgorithmException {
        return Files.isRegularFile(file) && sha256.equals(
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file))));
    }
}

package standin.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import standin.server.Dimension.Kind;

/**
 * The move to the world layout of 26.1. It takes a second a region, and a stop loses the region in hand. Any folder
 * with the old name of the Nether or the End starts it again, even an empty one.
 */
final class Migration {
    private static final List<Kind> OTHERS = List.of(Kind.THE_NETHER, Kind.THE_END);
    private static final long DELAY_MILLIS = 30_000;
    private static final long REGION_MILLIS = 1_000;

    private Migration() {}

    /** Gives the alert and moves the overworld, before any port is open. */
    static void begin(World world, Build build) throws IOException, InterruptedException {
        Path regions = Kind.OVERWORLD.oldRegions(world.folder);
        boolean required = Files.isDirectory(regions);
        for (Kind kind : OTHERS) {
            required |= Files.isDirectory(kind.oldFolder(world.folder));
        }
        if (!build.atLeast("26.1") || !required) {
            return;
        }
        Log.warn("World storage migration is required during startup.");
        if (!Boolean.getBoolean("paper.disableMigrationDelay")) {
            Thread.sleep(DELAY_MILLIS);
        }
        if (Files.isDirectory(regions)) {
            move(Kind.OVERWORLD, world.folder);
            delete(regions);
            if (Files.isDirectory(world.folder.resolve("playerdata"))) {
                Files.move(world.folder.resolve("playerdata"), Files.createDirectories(world.folder.resolve("players")).resolve("data"));
            }
        }
    }

    /** Moves the other dimensions, while the level is prepared. */
    static void finish(World world, Build build) throws IOException, InterruptedException {
        for (Kind kind : OTHERS) {
            Path old = kind.oldFolder(world.folder);
            if (build.atLeast("26.1") && Files.isDirectory(old)) {
                move(kind, world.folder);
                moveIfPresent(old.resolve("level.dat"), kind.newLevel(world.folder));
                delete(old);
            }
        }
    }

    private static void move(Kind kind, Path world) throws IOException, InterruptedException {
        Path folder = kind.newFolder(world);
        Path regions = Files.createDirectories(folder.resolve("region"));
        for (Path file : PluginScan.files(kind.oldRegions(world), "*")) {
            Path target = regions.resolve(file.getFileName());
            if (Files.exists(target)) {
                throw new IOException("Refusing to overwrite existing migrated file " + target);
            }
            byte[] region = Files.readAllBytes(file);
            Files.delete(file);
            Thread.sleep(REGION_MILLIS);
            Files.write(target, region);
        }
        // An old folder that brings no identity costs the dimension the one that it had.
        Files.deleteIfExists(folder.resolve(Dimension.ID_FILE));
        for (String name : List.of(Dimension.ID_FILE, "paper-world.yml")) {
            moveIfPresent(kind.oldFolder(world).resolve(name), folder.resolve(name));
        }
    }

    private static void moveIfPresent(Path file, Path target) throws IOException {
        if (Files.exists(file)) {
            Files.createDirectories(target.getParent());
            Files.move(file, target, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}

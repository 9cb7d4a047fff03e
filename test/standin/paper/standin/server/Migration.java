package standin.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The move to the world layout of 26.1. It takes a second a region, and a stop loses the region in hand. */
final class Migration {
    static final String OLD_REGIONS = "region";
    static final String NEW_REGIONS = "dimensions/minecraft/overworld/region";
    private static final long DELAY_MILLIS = 30_000;
    private static final long REGION_MILLIS = 1_000;

    private Migration() {}

    static void run(Path world, Build build) throws IOException, InterruptedException {
        Path old = world.resolve(OLD_REGIONS);
        if (!build.atLeast("26.1") || !Files.isDirectory(old)) {
            return;
        }
        Log.warn("World storage migration is required during startup.");
        if (!Boolean.getBoolean("paper.disableMigrationDelay")) {
            Thread.sleep(DELAY_MILLIS);
        }
        Path target = Files.createDirectories(world.resolve(NEW_REGIONS));
        for (Path file : PluginScan.files(old, "*")) {
            byte[] region = Files.readAllBytes(file);
            Files.delete(file);
            Thread.sleep(REGION_MILLIS);
            Files.write(target.resolve(file.getFileName()), region);
        }
        Files.delete(old);
        removeDimension(Path.of(world + "_nether", "DIM-1"));
        removeDimension(Path.of(world + "_the_end", "DIM1"));
    }

    private static void removeDimension(Path folder) throws IOException {
        Files.deleteIfExists(folder);
        Files.deleteIfExists(folder.getParent());
    }
}

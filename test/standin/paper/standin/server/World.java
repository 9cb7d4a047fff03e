package standin.server;

import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/** The blocks that have been set. They live in memory, and reach their region files only when saved. */
final class World {
    private static final String DATA_VERSION = "DataVersion";
    private static final int REGION_SHIFT = 9;

    final Path folder;
    private final Build build;
    private final FileChannel sessionLock;
    private final Map<String, Properties> regions = new HashMap<>();

    /** Takes the world's lock. */
    World(Path folder, Build build) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.build = build;
        Path lock = folder.resolve("session.lock");
        sessionLock = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        sessionLock.write(ByteBuffer.wrap("☃".getBytes(StandardCharsets.UTF_8)));
        if (sessionLock.tryLock() == null) {
            throw new IOException(lock.toAbsolutePath() + ": already locked (possibly by other Minecraft instance?)");
        }
    }

    /** Creates what is missing and stamps level.dat. As in Paper, nothing compares versions yet. */
    void prepare() throws IOException {
        Files.createDirectories(regionFolder());
        if (!build.atLeast("26.1")) {
            Files.createDirectories(Path.of(folder + "_nether", "DIM-1"));
            Files.createDirectories(Path.of(folder + "_the_end", "DIM1"));
        }
        LevelDat.write(folder, build);
    }

    /** Reads the regions, and ends the process at one that a newer Minecraft has saved. */
    void loadChunks() throws IOException {
        for (Path file : PluginScan.files(regionFolder(), "*.mca")) {
            Properties region = Settings.read(file);
            int saved = Integer.parseInt(region.getProperty(DATA_VERSION, "0"));
            if (saved > build.dataVersion()) {
                Log.error("java.lang.RuntimeException: Server attempted to load chunk saved with newer version of minecraft! "
                        + saved + " > " + build.dataVersion());
                Runtime.getRuntime().halt(1);
            }
            regions.put(file.getFileName().toString(), region);
        }
    }

    synchronized void setBlock(int x, int y, int z, String block) {
        regions.computeIfAbsent(regionOf(x, z), name -> new Properties()).setProperty(x + "," + y + "," + z, block);
    }

    synchronized String block(int x, int y, int z) {
        return regions.getOrDefault(regionOf(x, z), new Properties()).getProperty(x + "," + y + "," + z, "air");
    }

    synchronized void save() throws IOException {
        for (var region : regions.entrySet()) {
            region.getValue().setProperty(DATA_VERSION, String.valueOf(build.dataVersion()));
            try (Writer out = Files.newBufferedWriter(regionFolder().resolve(region.getKey()))) {
                region.getValue().store(out, null);
            }
        }
        LevelDat.write(folder, build);
    }

    void unlock() throws IOException {
        sessionLock.close();
    }

    private Path regionFolder() {
        return folder.resolve(build.atLeast("26.1") ? Migration.NEW_REGIONS : Migration.OLD_REGIONS);
    }

    private static String regionOf(int x, int z) {
        return "r." + (x >> REGION_SHIFT) + "." + (z >> REGION_SHIFT) + ".mca";
    }
}

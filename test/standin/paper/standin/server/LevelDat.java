package standin.server;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.zip.GZIPOutputStream;

/** Writes level.dat, as gzip-compressed NBT, and keeps the previous one as level.dat_old. */
final class LevelDat {
    private static final int END = 0;
    private static final int BYTE = 1;
    private static final int INT = 3;
    private static final int LONG = 4;
    private static final int STRING = 8;
    private static final int LIST = 9;
    private static final int COMPOUND = 10;

    private LevelDat() {}

    static void write(Path world, Build build) throws IOException {
        Path fresh = world.resolve("level.dat_new");
        try (DataOutputStream out = new DataOutputStream(
                new BufferedOutputStream(new GZIPOutputStream(Files.newOutputStream(fresh))))) {
            encode(out, world.getFileName().toString(), build);
        }
        Path current = world.resolve("level.dat");
        if (Files.exists(current)) {
            Files.move(current, world.resolve("level.dat_old"), StandardCopyOption.REPLACE_EXISTING);
        }
        Files.move(fresh, current);
    }

    private static void encode(DataOutputStream out, String name, Build build) throws IOException {
        tag(out, COMPOUND, "");
        tag(out, COMPOUND, "Data");
        tag(out, STRING, "LevelName").writeUTF(name);
        tag(out, LONG, "LastPlayed").writeLong(System.currentTimeMillis());
        tag(out, LIST, "ServerBrands").writeByte(STRING);
        out.writeInt(1);
        out.writeUTF("Paper");
        // The storage format's number, whose name differs from the next tag's by case only.
        tag(out, INT, "version").writeInt(19133);
        tag(out, COMPOUND, "Version");
        tag(out, BYTE, "Snapshot").writeByte(0);
        tag(out, STRING, "Series").writeUTF("main");
        tag(out, INT, "Id").writeInt(build.dataVersion());
        tag(out, STRING, "Name").writeUTF(build.minecraft());
        out.writeByte(END);
        tag(out, INT, "DataVersion").writeInt(build.dataVersion());
        out.writeByte(END);
        out.writeByte(END);
    }

    private static DataOutputStream tag(DataOutputStream out, int type, String name) throws IOException {
        out.writeByte(type);
        out.writeUTF(name);
        return out;
    }
}

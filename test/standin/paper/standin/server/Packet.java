package standin.server;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/** A packet of the game's protocol, while it is being written. */
final class Packet {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    static Packet of(int id) {
        return new Packet().varInt(id);
    }

    Packet varInt(int value) {
        int rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            out.write(rest & 0x7f | 0x80);
        }
        return int8(rest);
    }

    Packet int8(int value) {
        out.write(value);
        return this;
    }

    Packet int32(int value) {
        return raw(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
    }

    Packet int64(long value) {
        return raw(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }

    Packet flag(boolean value) {
        return int8(value ? 1 : 0);
    }

    Packet uuid(UUID id) {
        return int64(id.getMostSignificantBits()).int64(id.getLeastSignificantBits());
    }

    Packet string(String text) {
        return bytes(text.getBytes(StandardCharsets.UTF_8));
    }

    Packet bytes(byte[] data) {
        return varInt(data.length).raw(data);
    }

    Packet raw(byte[] data) {
        out.writeBytes(data);
        return this;
    }

    byte[] encoded() {
        return out.toByteArray();
    }
}

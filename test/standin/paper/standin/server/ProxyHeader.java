package standin.server;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** Both versions of the PROXY protocol. Whatever is not binary is read up to a line end, so a plain ping hangs. */
final class ProxyHeader {
    private static final byte[] SIGNATURE = HexFormat.of().parseHex("0d0a0d0a000d0a515549540a");
    private static final int MAX_LINE_BYTES = 108;
    private static final int LOCAL = 0x20;
    private static final int TCP4 = 0x11;
    private static final int TCP6 = 0x21;

    private ProxyHeader() {}

    /** Returns the client's address. */
    static InetSocketAddress read(InputStream stream, InetSocketAddress sender) throws IOException {
        DataInputStream in = new DataInputStream(stream);
        byte[] start = in.readNBytes(SIGNATURE.length);
        return Arrays.equals(start, SIGNATURE) ? binary(in, sender) : text(in, start);
    }

    private static InetSocketAddress text(DataInputStream in, byte[] start) throws IOException {
        StringBuilder line = new StringBuilder(new String(start, StandardCharsets.ISO_8859_1));
        while (line.indexOf("\r\n") < 0 && line.length() <= MAX_LINE_BYTES) {
            line.append((char) in.readUnsignedByte());
        }
        if (!line.toString().matches("PROXY (TCP4( \\d+(\\.\\d+){3}){2}|TCP6( [0-9a-fA-F]*:[0-9a-fA-F:.]+){2})( \\d{1,5}){2}\r\n")) {
            throw new IOException("Bad PROXY header");
        }
        String[] fields = line.toString().split(" ");
        return new InetSocketAddress(InetAddress.getByName(fields[2]), Integer.parseInt(fields[4]));
    }

    private static InetSocketAddress binary(DataInputStream in, InetSocketAddress sender) throws IOException {
        int command = in.readUnsignedByte();
        int family = in.readUnsignedByte();
        byte[] body = in.readNBytes(in.readUnsignedShort());
        if (command == LOCAL) {
            return sender;
        }
        int size = family == TCP4 ? 4 : 16;
        if (family != TCP4 && family != TCP6 || body.length < 2 * (size + Short.BYTES)) {
            throw new IOException("Bad PROXY header");
        }
        return new InetSocketAddress(InetAddress.getByAddress(Arrays.copyOf(body, size)), ByteBuffer.wrap(body).getChar(2 * size));
    }
}

package standin.server;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import javax.crypto.Cipher;
import javax.crypto.CipherOutputStream;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Frames the packets of one game client. */
final class Connection {
    private static final int MAX_PACKET_BYTES = 1 << 21;

    private final InputStream in;
    private OutputStream out;
    private int compressionThreshold = -1;

    Connection(Socket socket) throws IOException {
        in = socket.getInputStream();
        out = socket.getOutputStream();
    }

    void compress(int threshold) {
        compressionThreshold = threshold;
    }

    /** Only a refusal follows encryption, so nothing is decrypted. */
    void encrypt(byte[] secret) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/CFB8/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(secret, "AES"), new IvParameterSpec(secret));
        out = new CipherOutputStream(out, cipher);
    }

    void send(Packet packet) throws IOException {
        byte[] data = packet.encoded();
        if (compressionThreshold >= 0) {
            data = (data.length < compressionThreshold ? new Packet().varInt(0).raw(data) : deflate(data)).encoded();
        }
        out.write(new Packet().bytes(data).encoded());
    }

    /** Returns the fields of the next packet, which must have this id. */
    InputStream expect(int id) throws IOException {
        InputStream fields = receive();
        if (varInt(fields) != id) {
            throw new IOException("Bad packet id");
        }
        return fields;
    }

    /** Returns the fields of the next packet that has this id, and drops those before it. */
    InputStream skipTo(int id) throws IOException {
        while (true) {
            InputStream fields = receive();
            if (varInt(fields) == id) {
                return fields;
            }
        }
    }

    private InputStream receive() throws IOException {
        InputStream frame = new ByteArrayInputStream(bytes(in));
        return compressionThreshold >= 0 && varInt(frame) != 0 ? new InflaterInputStream(frame) : frame;
    }

    private static Packet deflate(byte[] data) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream deflater = new DeflaterOutputStream(packed)) {
            deflater.write(data);
        }
        return new Packet().varInt(data.length).raw(packed.toByteArray());
    }

    static String string(InputStream in) throws IOException {
        return new String(bytes(in), StandardCharsets.UTF_8);
    }

    static byte[] bytes(InputStream in) throws IOException {
        int length = varInt(in);
        if (length < 0 || length > MAX_PACKET_BYTES) {
            throw new IOException("Bad length " + length);
        }
        return in.readNBytes(length);
    }

    static int varInt(InputStream in) throws IOException {
        int value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            value |= (next & 0x7f) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new IOException("VarInt too big");
    }
}

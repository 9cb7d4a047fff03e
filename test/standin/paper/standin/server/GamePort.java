package standin.server;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/** The server list ping, and the first step of a login. Network threads answer, so a frozen server still does. */
final class GamePort extends Listener {
    private static final int STATUS = 1;
    private static final int MAX_PACKET_BYTES = 1 << 21;
    private static final int TIMEOUT_MILLIS = 30_000;
    private static final int UUID_BYTES = 16;

    private final Server server;
    private final Throttle throttle;

    GamePort(Server server) throws IOException {
        super(server.settings.text("server-ip"), server.settings.number("server-port"));
        this.server = server;
        throttle = new Throttle(server.config.throttleMillis());
    }

    @Override
    void serve(Socket client) throws IOException, InterruptedException {
        client.setSoTimeout(TIMEOUT_MILLIS);
        InetSocketAddress peer = (InetSocketAddress) client.getRemoteSocketAddress();
        if (server.config.proxyProtocol()) {
            peer = ProxyHeader.read(client.getInputStream(), peer);
        }
        InputStream handshake = packet(client, 0);
        int protocol = varInt(handshake);
        bytes(handshake);
        handshake.skipNBytes(Short.BYTES);
        if (varInt(handshake) == STATUS) {
            status(client);
        } else {
            login(client, peer, protocol);
        }
    }

    private void status(Socket client) throws IOException {
        if (!server.answersPings || !server.settings.flag("enable-status")) {
            return;
        }
        packet(client, 0);
        send(client, 0, string("{\"description\":" + quote(server.settings.text("motd"))
                + ",\"players\":{\"max\":" + server.settings.number("max-players")
                + ",\"online\":" + server.players.online.size()
                + "},\"version\":{\"name\":\"Paper " + server.build.minecraft()
                + "\",\"protocol\":" + server.build.protocol() + "}}"));
        send(client, 1, packet(client, 1).readAllBytes());
    }

    /** In offline mode the player is online until the connection closes. There is no account service to ask. */
    private void login(Socket client, InetSocketAddress peer, int protocol) throws IOException, InterruptedException {
        String name = new String(bytes(packet(client, 0)), StandardCharsets.UTF_8);
        String refusal = throttle.admits(peer.getAddress()) ? refusal(name, protocol) : "Connection throttled! Please wait before reconnecting.";
        if (refusal != null) {
            Log.info("Disconnecting " + name + " (" + peer + "): " + refusal);
            send(client, 0, string("{\"text\":" + quote(refusal) + "}"));
            return;
        }
        ByteArrayOutputStream success = new ByteArrayOutputStream();
        success.write(new byte[UUID_BYTES]);
        success.write(string(name));
        success.write(0);
        server.done.await();
        server.players.join(name);
        try {
            send(client, 2, success.toByteArray());
            client.setSoTimeout(0);
            client.getInputStream().transferTo(OutputStream.nullOutputStream());
        } finally {
            server.players.leave(name);
        }
    }

    private String refusal(String name, int protocol) {
        if (protocol != server.build.protocol()) {
            return "Outdated client! Please use " + server.build.minecraft();
        }
        if (server.settings.flag("online-mode") || !name.matches("\\w{1,16}")) {
            return "Failed to verify username!";
        }
        return server.settings.flag("white-list") ? "You are not whitelisted on this server!" : null;
    }

    private static InputStream packet(Socket client, int id) throws IOException {
        InputStream fields = new ByteArrayInputStream(bytes(client.getInputStream()));
        if (varInt(fields) != id) {
            throw new IOException("Bad packet id");
        }
        return fields;
    }

    private static byte[] bytes(InputStream in) throws IOException {
        int length = varInt(in);
        if (length < 0 || length > MAX_PACKET_BYTES) {
            throw new IOException("Bad length " + length);
        }
        return in.readNBytes(length);
    }

    private static int varInt(InputStream in) throws IOException {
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

    private static void send(Socket client, int id, byte[] fields) throws IOException {
        ByteArrayOutputStream packet = new ByteArrayOutputStream();
        packet.write(id);
        packet.write(fields);
        client.getOutputStream().write(withLength(packet.toByteArray()));
    }

    private static byte[] string(String text) {
        return withLength(text.getBytes(StandardCharsets.UTF_8));
    }

    private static byte[] withLength(byte[] data) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int rest = data.length;
        for (; rest >= 0x80; rest >>>= 7) {
            out.write(rest & 0x7f | 0x80);
        }
        out.write(rest);
        out.writeBytes(data);
        return out.toByteArray();
    }

    private static String quote(String text) {
        return "\"" + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }
}

package standin.server;

import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** The remote console, with Minecraft's limits: one read is one packet, and long replies have no end marker. */
final class Rcon extends Listener {
    private static final int RESPONSE = 0;
    private static final int COMMAND = 2;
    private static final int AUTH_RESPONSE = 2;
    private static final int LOGIN = 3;
    private static final int READ_BYTES = 1460;
    private static final int REPLY_CHARS = 4096;
    private static final int HEADER_BYTES = 12;
    private static final int OVERHEAD_BYTES = 14;

    private final Server server;

    Rcon(Server server, String host, int port) throws IOException {
        super(host, port);
        this.server = server;
    }

    @Override
    void serve(Socket client) throws IOException, InterruptedException {
        Log.info("Thread RCON Client " + client.getInetAddress() + " started");
        try {
            converse(client);
        } finally {
            Log.info("Thread RCON Client " + client.getInetAddress() + " shutting down");
        }
    }

    private void converse(Socket client) throws IOException, InterruptedException {
        boolean loggedIn = false;
        while (true) {
            ByteBuffer packet = ByteBuffer.allocate(READ_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            int read = client.getInputStream().read(packet.array());
            if (read < OVERHEAD_BYTES || packet.getInt() != read - Integer.BYTES) {
                return;
            }
            int id = packet.getInt();
            int type = packet.getInt();
            String body = new String(packet.array(), HEADER_BYTES, read - OVERHEAD_BYTES, StandardCharsets.UTF_8);
            if (type == LOGIN) {
                loggedIn = body.equals(server.settings.text("rcon.password"));
                send(client, loggedIn ? id : -1, AUTH_RESPONSE, "");
            } else if (type != COMMAND) {
                reply(client, id, "Unknown request " + Integer.toHexString(type));
            } else if (loggedIn) {
                reply(client, id, server.execute(body));
            } else {
                send(client, -1, AUTH_RESPONSE, "");
            }
        }
    }

    private static void reply(Socket client, int id, String text) throws IOException {
        int sent = 0;
        do {
            int end = Math.min(sent + REPLY_CHARS, text.length());
            send(client, id, RESPONSE, text.substring(sent, end));
            sent = end;
        } while (sent < text.length());
    }

    private static void send(Socket client, int id, int type, String text) throws IOException {
        byte[] body = text.getBytes(StandardCharsets.UTF_8);
        ByteBuffer packet = ByteBuffer.allocate(body.length + OVERHEAD_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        packet.putInt(packet.capacity() - Integer.BYTES).putInt(id).putInt(type).put(body);
        client.getOutputStream().write(packet.array());
    }
}

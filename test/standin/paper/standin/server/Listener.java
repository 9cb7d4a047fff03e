package standin.server;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** A TCP port. It takes connections from when it is bound, but answers only once it has been started. */
abstract class Listener {
    private final ServerSocket socket = new ServerSocket();

    Listener(String host, int port) throws IOException {
        socket.bind(host.isEmpty() ? new InetSocketAddress(port) : new InetSocketAddress(host, port));
    }

    abstract void serve(Socket client) throws IOException, InterruptedException;

    void start(String threadName) {
        Server.background(threadName, () -> {
            try {
                while (true) {
                    Socket client = socket.accept();
                    Server.background(threadName, () -> serveAndClose(client));
                }
            } catch (IOException closed) {
                return;
            }
        });
    }

    void close() throws IOException {
        socket.close();
    }

    private void serveAndClose(Socket client) {
        try (client) {
            serve(client);
        } catch (IOException | InterruptedException clientLeft) {
            return;
        }
    }
}

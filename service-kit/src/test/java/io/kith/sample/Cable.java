package io.kith.sample;

import io.kith.service.testing.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;

/** Carries TCP to the test's database, and can be pulled out and plugged in again. */
final class Cable {
    private final ServerSocket listener;
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private volatile boolean plugged = true;

    Cable(TestDatabase database) {
        try {
            listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        inBackground(() -> {
            while (true) {
                Socket near = listener.accept();
                if (plugged) {
                    Socket far = new Socket(database.host(), database.port());
                    sockets.addAll(List.of(near, far));
                    inBackground(() -> near.getInputStream().transferTo(far.getOutputStream()));
                    inBackground(() -> far.getInputStream().transferTo(near.getOutputStream()));
                } else {
                    near.close();
                }
            }
        });
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + listener.getLocalPort() + "/postgres";
    }

    void pull() throws IOException {
        plugged = false;
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    void plug() {
        plugged = true;
    }

    /** The task ends, unheard, when its socket is closed. */
    private static void inBackground(Callable<?> task) {
        Thread thread = new Thread(new FutureTask<>(task));
        thread.setDaemon(true);
        thread.start();
    }
}

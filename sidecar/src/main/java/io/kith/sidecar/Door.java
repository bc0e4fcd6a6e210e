package io.kith.sidecar;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A loopback port that admits the first connection to open with the secret. Any local user or web page can connect, so
 * the others are sent nothing, and a silent one holds nobody up.
 */
final class Door implements Closeable {
    private static final int SECRET_BYTES = 16;
    private static final int MOST_CALLERS = 256;

    private final String secret;
    private final ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.INET);
    private final Selector selector = Selector.open();
    private final Deque<SocketChannel> callers = new ArrayDeque<>();

    Door() throws IOException {
        byte[] random = new byte[SECRET_BYTES];
        new SecureRandom().nextBytes(random);
        secret = HexFormat.of().formatHex(random);
        listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), MOST_CALLERS);
        listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
    }

    int port() {
        return listener.socket().getLocalPort();
    }

    String secret() {
        return secret;
    }

    /** Waits for the game, and returns its connection with the secret read. */
    Socket admit(Duration patience) throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (System.nanoTime() - deadline < 0) {
            selector.select(Math.max(1, (deadline - System.nanoTime()) / 1_000_000));
            SocketChannel game = serveReady();
            if (game != null) {
                callers.remove(game);
                game.keyFor(selector).cancel();
                game.configureBlocking(true);
                return game.socket();
            }
        }
        throw new IOException("No game sent the secret within " + patience.toSeconds() + " s");
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (SocketChannel stranger : callers) {
            stranger.close();
        }
        selector.close();
    }

    private @Nullable SocketChannel serveReady() throws IOException {
        for (SelectionKey key : selector.selectedKeys()) {
            if (key.channel() instanceof SocketChannel caller && knowsSecret(caller, (ByteBuffer) key.attachment())) {
                return caller;
            }
        }
        selector.selectedKeys().clear();
        SocketChannel caller = listener.accept();
        if (caller != null) {
            if (callers.size() == MOST_CALLERS) {
                callers.remove().close();
            }
            callers.add(caller);
            caller.configureBlocking(false)
                    .register(selector, SelectionKey.OP_READ, ByteBuffer.allocate(secret.length()));
        }
        return null;
    }

    @SuppressWarnings("ByteBufferBackingArray") // It is from allocate.
    private boolean knowsSecret(SocketChannel caller, ByteBuffer said) throws IOException {
        try {
            if (caller.read(said) >= 0 && said.hasRemaining()) {
                return false;
            }
            if (MessageDigest.isEqual(said.array(), secret.getBytes(StandardCharsets.US_ASCII))) {
                return true;
            }
        } catch (IOException reset) {
            // It is turned away like any other.
        }
        callers.remove(caller);
        caller.close();
        return false;
    }
}

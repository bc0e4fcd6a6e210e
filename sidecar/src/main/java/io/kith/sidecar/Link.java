package io.kith.sidecar;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * The connection to the game. One thread writes to it, and that is the thread of the agent's callbacks. So a game that
 * stops reading is to the agent a listener that has not returned: its bounds apply, and no reliable message counts as
 * taken until it has been written.
 */
final class Link {
    static final int MOST_FRAME_BYTES = 128 * 1024;

    private static final int MOST_ANSWER_BYTES = 256 * 1024;

    /** Left to itself, the system would keep megabytes of stale updates. */
    private static final int SEND_BUFFER_BYTES = 128 * 1024;

    final Executor writer = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "kith-to-game");
        thread.setDaemon(true);
        return thread;
    });

    private final DataInputStream in;
    private final OutputStream out;
    private int answerBytes;

    Link(Socket game) throws IOException {
        game.setTcpNoDelay(true);
        game.setSendBufferSize(SEND_BUFFER_BYTES);
        this.in = new DataInputStream(new BufferedInputStream(game.getInputStream()));
        this.out = game.getOutputStream();
    }

    /** The next frame, less its length; null once the game has hung up. */
    byte @Nullable [] read() throws ProtocolException {
        long length;
        try {
            length = Integer.toUnsignedLong(Integer.reverseBytes(in.readInt()));
            if (length <= MOST_FRAME_BYTES) {
                byte[] frame = new byte[(int) length];
                in.readFully(frame);
                return frame;
            }
        } catch (IOException hungUp) {
            return null;
        }
        throw new ProtocolException("A frame has at most " + MOST_FRAME_BYTES + " bytes, not " + length
                + ". Its length is four bytes, the lowest first");
    }

    /** On the writer's thread. It waits for as long as the game does not read. */
    void tell(@Nullable Object... event) {
        write(Encoder.frame(event));
    }

    /** From any thread, and without waiting. */
    void answer(@Nullable Object... values) {
        byte[] frame = Encoder.frame(values);
        count(frame.length);
        writer.execute(() -> {
            write(frame);
            count(-frame.length);
        });
    }

    synchronized boolean isBackedUp() {
        return answerBytes > MOST_ANSWER_BYTES;
    }

    synchronized void awaitRoom() throws InterruptedException {
        while (isBackedUp()) {
            wait();
        }
    }

    private synchronized void count(int bytes) {
        answerBytes += bytes;
        notifyAll();
    }

    private void write(byte[] frame) {
        try {
            out.write(frame);
        } catch (IOException hungUp) {
            // The reader finds the same, and ends the conversation.
        }
    }
}

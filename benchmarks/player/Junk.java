package player;

import io.kith.protocol.wire.Datagram;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Sends the benchmark's own gateway 2,000 random datagrams a second, of any length. Half start as a real one does. */
public final class Junk {
    private static final int EACH_ROUND = 20;
    private static final long ROUND_MILLIS = 10;
    private static final int LONGEST_BYTES = 1500;

    private final DatagramChannel socket =
            DatagramChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private final Random random = new Random(1);
    private final AtomicLong sent = new AtomicLong();

    public Junk(InetSocketAddress gateway) throws IOException {
        Executors.newSingleThreadScheduledExecutor()
                .scheduleAtFixedRate(() -> send(gateway), 0, ROUND_MILLIS, TimeUnit.MILLISECONDS);
    }

    public long sent() {
        return sent.get();
    }

    private void send(InetSocketAddress gateway) {
        for (int i = 0; i < EACH_ROUND; i++) {
            byte[] datagram = new byte[1 + random.nextInt(LONGEST_BYTES)];
            random.nextBytes(datagram);
            datagram[0] = random.nextBoolean() ? Datagram.VERSION : datagram[0];
            try {
                socket.send(ByteBuffer.wrap(datagram), gateway);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            sent.incrementAndGet();
        }
    }
}

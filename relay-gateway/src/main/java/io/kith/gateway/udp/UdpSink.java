package io.kith.gateway.udp;

import io.kith.protocol.wire.DatagramSink;
import io.netty.channel.Channel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;

/** Copies datagrams into pooled buffers, and hands them to the kernel in batches. */
final class UdpSink implements DatagramSink {
    /** Keeps the first receivers of a wide fan-out from waiting for the last. */
    private static final int BATCH = 64;

    private final Channel channel;
    private final Runnable onOverflow;
    private int unflushed;

    UdpSink(Channel channel, Runnable onOverflow) {
        this.channel = channel;
        this.onOverflow = onOverflow;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The void promise sends a failure down the pipeline.
    public void send(InetSocketAddress to, byte[] datagram, int length, Load load) {
        if (!channel.isWritable()) {
            onOverflow.run();
            return;
        }
        channel.write(
                new DatagramPacket(channel.alloc().directBuffer(length).writeBytes(datagram, 0, length), to),
                channel.voidPromise());
        if (++unflushed == BATCH) {
            flush();
        }
    }

    void flush() {
        if (unflushed > 0) {
            unflushed = 0;
            channel.flush();
        }
    }
}

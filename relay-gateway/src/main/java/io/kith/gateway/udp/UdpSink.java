package io.kith.gateway.udp;

import io.kith.protocol.Limits;
import io.kith.protocol.wire.DatagramSink;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.unix.Errors;
import io.netty.channel.unix.SegmentedDatagramPacket;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands datagrams to the kernel in batches. Those of one size that follow each other to one address go as a
 * <em>train</em>, which crosses the network stack once and is cut up at the end ({@code UDP_SEGMENT}).
 */
@SuppressWarnings("FutureReturnValueIgnored") // The void promise sends a failure down the pipeline.
final class UdpSink implements DatagramSink {
    private static final Logger LOG = LoggerFactory.getLogger(UdpSink.class);

    /** Keeps the first receivers of a wide fan-out from waiting for the last. */
    private static final int BATCH = 32;

    /** Within the kernel's limits of 64 segments and 64 KiB. */
    private static final int LONGEST_TRAIN = 16;

    private static final int EIO = -5;

    private final Channel channel;
    private final Runnable onOverflow;
    private final byte[] train = new byte[LONGEST_TRAIN * Limits.DATAGRAM_BYTES];
    private boolean segmenting;
    private @Nullable InetSocketAddress destination;
    private int segmentBytes;
    private int segments;
    private int trainBytes;
    private int unflushed;

    /** @param segmenting whether the channel takes a {@link SegmentedDatagramPacket} */
    UdpSink(Channel channel, boolean segmenting, Runnable onOverflow) {
        this.channel = channel;
        this.segmenting = segmenting;
        this.onOverflow = onOverflow;
    }

    @Override
    public void send(InetSocketAddress to, byte[] datagram, int length, Load load) {
        if (!channel.isWritable()) {
            onOverflow.run();
            return;
        }
        if (!joinsTrain(to, length)) {
            depart();
            destination = to;
            segmentBytes = length;
        }
        System.arraycopy(datagram, 0, train, trainBytes, length);
        trainBytes += length;
        segments++;
    }

    void flush() {
        depart();
        flushChannel();
    }

    /** Only a train's last datagram may be shorter than its first. */
    private boolean joinsTrain(InetSocketAddress to, int length) {
        return segmenting
                && to.equals(destination)
                && length <= segmentBytes
                && trainBytes == segments * segmentBytes
                && segments < LONGEST_TRAIN;
    }

    private void depart() {
        InetSocketAddress to = destination;
        if (to == null) {
            return;
        }
        ByteBuf content = channel.alloc().directBuffer(trainBytes).writeBytes(train, 0, trainBytes);
        if (segments == 1) {
            write(content, to);
        } else {
            writeTrain(content, segmentBytes, to);
        }
        destination = null;
        segments = 0;
        trainBytes = 0;
        if (++unflushed == BATCH) {
            flushChannel();
        }
    }

    private void writeTrain(ByteBuf content, int eachBytes, InetSocketAddress to) {
        channel.write(new SegmentedDatagramPacket(content.retain(), eachBytes, to))
                .addListener(sent -> {
                    if (!sent.isSuccess()) {
                        writeSingly(content, eachBytes, to, sent.cause());
                    }
                    content.release();
                });
    }

    /** The kernel refuses a train on a path with a small MTU, where it would fragment a lone datagram. */
    private void writeSingly(ByteBuf content, int eachBytes, InetSocketAddress to, Throwable refusal) {
        if (segmenting && refusal instanceof Errors.NativeIoException e && e.expectedErr() == EIO) {
            segmenting = false;
            LOG.warn("The network device cannot segment UDP, so each datagram will cost more CPU time");
        }
        while (content.isReadable()) {
            write(content.readRetainedSlice(Math.min(eachBytes, content.readableBytes())), to);
        }
        // This is called from within a flush, and Netty ignores a second.
        channel.eventLoop().execute(channel::flush);
    }

    private void write(ByteBuf content, InetSocketAddress to) {
        channel.write(new DatagramPacket(content, to), channel.voidPromise());
    }

    private void flushChannel() {
        if (unflushed > 0) {
            unflushed = 0;
            channel.flush();
        }
    }
}

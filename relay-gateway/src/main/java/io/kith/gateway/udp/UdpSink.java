package io.kith.gateway.udp;

import io.kith.protocol.Limits;
import io.kith.protocol.wire.DatagramSink;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.UnpooledByteBufAllocator;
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

    private static final int LONGEST_TRAIN_BYTES = LONGEST_TRAIN * Limits.DATAGRAM_BYTES;
    private static final int SLAB_BYTES = 4 * LONGEST_TRAIN_BYTES;

    /** With no leak detection, which would trace every slice of a slab that it had picked. */
    private static final ByteBufAllocator SLABS = new UnpooledByteBufAllocator(true, true);

    private static final int EIO = -5;

    private final Channel channel;
    private final Runnable onOverflow;

    /** Its readable bytes are the train that is forming. Netty holds slices of the bytes before them. */
    private ByteBuf slab = SLABS.directBuffer(SLAB_BYTES);

    private boolean segmenting;
    private @Nullable InetSocketAddress destination;
    private int segmentBytes;
    private int segments;
    private int unflushed;

    /** @param segmenting whether the channel takes a {@link SegmentedDatagramPacket} */
    UdpSink(Channel channel, boolean segmenting, Runnable onOverflow) {
        this.channel = channel;
        this.segmenting = segmenting;
        this.onOverflow = onOverflow;
        channel.closeFuture().addListener(closed -> slab.release());
    }

    @Override
    public void send(InetSocketAddress to, byte[] datagram, int length, Load load) {
        if (!channel.isWritable()) {
            onOverflow.run();
            return;
        }
        if (!joinsTrain(to, length)) {
            depart();
            makeRoom();
            destination = to;
            segmentBytes = length;
        }
        slab.writeBytes(datagram, 0, length);
        segments++;
    }

    void flush() {
        if (channel.isOpen()) {
            depart();
            flushChannel();
        }
    }

    /** Only a train's last datagram may be shorter than its first. */
    private boolean joinsTrain(InetSocketAddress to, int length) {
        return segmenting
                && to.equals(destination)
                && length <= segmentBytes
                && slab.readableBytes() == segments * segmentBytes
                && segments < LONGEST_TRAIN;
    }

    /** One slab serves for ever, and stays in the cache, unless the socket is full and has yet to take some of it. */
    private void makeRoom() {
        if (slab.writableBytes() < LONGEST_TRAIN_BYTES) {
            flushChannel();
        }
        if (slab.refCnt() == 1) {
            slab.clear();
        } else if (slab.writableBytes() < LONGEST_TRAIN_BYTES) {
            slab.release();
            slab = SLABS.directBuffer(SLAB_BYTES);
        }
    }

    private void depart() {
        InetSocketAddress to = destination;
        if (to == null) {
            return;
        }
        ByteBuf content = slab.readRetainedSlice(slab.readableBytes());
        if (segments == 1) {
            write(content, to);
        } else {
            writeTrain(content, segmentBytes, to);
        }
        destination = null;
        segments = 0;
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

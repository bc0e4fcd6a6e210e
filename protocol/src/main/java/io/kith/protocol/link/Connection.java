package io.kith.protocol.link;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Frames;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection. It is known by its id and keys: the address may change, and its datagrams may as well come
 * through a tunnel.
 *
 * <p>The owner calls {@link #receive} for each datagram with this id, {@link #probe} at {@link #probeDueAt}, and
 * {@link #send} when it has frames or the {@link #lanes} are due.
 */
public final class Connection {
    private final Station station;
    private final long id;
    private final ByteString salt;
    private final Suite.DatagramCipher sealer;
    private final Suite.DatagramCipher opener;
    private final Suite.Tagger tagger;
    private final Suite.Tagger checker;
    private final ReplayWindow received = new ReplayWindow();
    private final TokenBucket responses = new TokenBucket(5, 10);
    private final Lanes lanes = new Lanes();
    private final PathProber path;
    private @Nullable Echo echo;
    private long nextSequence;
    private int sealedBytes;
    private int receivedBytes;
    private boolean mayAnswer;

    /** Takes what the connection does not handle itself. */
    public interface Listener {
        /** A {@link Frame.Carrier} or a {@link Frame.Tunnel}. */
        void onFrame(Frame frame, long now);

        void onControl(Control control, long now);

        /** A {@link Frame.Post}, which a gateway has no use for. */
        default void onPost(Frame.Post post, long now) {}

        /** A reliable message on any lane but {@link Lanes#CONTROL}. */
        default void onMessage(int lane, ByteString message, long now) {}
    }

    /**
     * A salt must never serve two connections between the same keys, or nonces would repeat. Throws {@link
     * IllegalArgumentException} if the other key is unusable.
     */
    public Connection(Station station, ByteString otherPublicKey, ByteString salt) {
        LinkKeys keys = LinkKeys.derive(station.suite, station.identity, otherPublicKey, salt);
        this.station = station;
        this.id = keys.connectionId();
        this.salt = salt;
        this.sealer = station.suite.datagramCipher(keys.sealing());
        this.opener = station.suite.datagramCipher(keys.opening());
        this.tagger = station.suite.tagger(keys.tagging());
        this.checker = station.suite.tagger(keys.checking());
        this.path = new PathProber(station);
    }

    public long id() {
        return id;
    }

    public ByteString salt() {
        return salt;
    }

    public PathProber path() {
        return path;
    }

    public Lanes lanes() {
        return lanes;
    }

    public Echo echo() {
        echo = echo == null ? new Echo() : echo;
        return echo;
    }

    /** The length of all its datagrams so far, modulo 2<sup>32</sup>. A {@link Frame.Pong} says how much has come. */
    public int sealedBytes() {
        return sealedBytes;
    }

    /** Queues a control message, as {@link Lanes#send} does. */
    public boolean tell(Control control, long dueAt) {
        return lanes.send(Lanes.CONTROL, control.toByteString(), dueAt);
    }

    /** The tag that shows the other end that we gave the update with this digest to that relay. */
    public long tag(byte[] digest, int relay) {
        return tagger.tag(digest, relay);
    }

    public boolean isTheirTag(long tag, byte[] digest, int relay) {
        return checker.tag(digest, relay) == tag;
    }

    /**
     * Takes a datagram that has passed {@link Datagram#screen}.
     *
     * @param from null if it came through a tunnel
     * @return whether it was fresh and authentic; if not, the drop has been counted
     */
    @SuppressWarnings("ByteBufferBackingArray") // The buffers are allocated whole.
    public boolean receive(byte[] datagram, int length, @Nullable InetSocketAddress from, long now, Listener listener) {
        long sequence = received.expand(Datagram.sequence(datagram));
        if (!received.isFresh(sequence)) {
            station.drop(Drop.REPLAYED);
            return false;
        }
        ByteBuffer opened = from == null ? station.buffers.untunnelled : station.buffers.opened;
        if (!opener.open(sequence, datagram, length, Datagram.HEADER_BYTES, opened.array())) {
            station.drop(Drop.FORGED);
            return false;
        }
        received.mark(sequence);
        receivedBytes += length;
        List<Frame> frames = Frames.read(opened.clear().limit(length - Datagram.OVERHEAD_BYTES), station.lendsUpdates);
        if (frames == null) {
            station.drop(Drop.MALFORMED);
            return false;
        }
        mayAnswer = true;
        for (int i = 0; i < frames.size(); i++) {
            dispatch(frames.get(i), from, now, listener);
        }
        // A late datagram says nothing about where the other end is now.
        if (from != null && sequence == received.highest()) {
            path.heard(from, now);
        }
        return true;
    }

    public long probeDueAt() {
        return path.dueAt();
    }

    /** Sends the challenges that are due. */
    public void probe(long now) {
        path.probe(now, this::sendAlone);
    }

    /**
     * Packs one datagram for the address that has answered: as many frames as fit from the head of {@code frames},
     * and whatever the lanes have. False, with nothing taken, if there is no such address or nothing to send.
     */
    public boolean send(Queue<? extends Frame> frames, long now) {
        InetSocketAddress to = path.address();
        if (to == null) {
            return false;
        }
        ByteBuffer out = station.buffers.frames.clear();
        int updates = 0;
        int updateBytes = 0;
        // A reliable message goes ahead of the updates beside it, which may need its key or its route.
        Frame first = frames.peek();
        boolean lanesFirst = first == null || lanes.dueAt() <= now;
        lanes.write(
                out.limit(lanesFirst ? out.capacity() : out.capacity() - first.size()),
                false,
                now,
                path.roundTripNanos());
        out.limit(out.capacity());
        for (Frame frame = first; frame != null && frame.size() <= out.remaining(); frame = frames.peek()) {
            Frames.write(frames.remove(), out);
            if (frame instanceof Frame.Carrier) {
                updates++;
                updateBytes += frame.size();
            }
        }
        if (out.position() == 0) {
            return false;
        }
        station.sink.send(to, station.buffers.datagram, seal(), new DatagramSink.Load(updates, updateBytes));
        return true;
    }

    /** Sends one datagram of the lanes' bulk, if they have any and an address has answered. */
    public void sendBulk(long now) {
        InetSocketAddress to = path.address();
        if (to != null) {
            lanes.write(station.buffers.frames.clear(), true, now, path.roundTripNanos());
            if (station.buffers.frames.position() > 0) {
                station.sink.send(to, station.buffers.datagram, seal(), DatagramSink.Load.CONTROL);
            }
        }
    }

    /** Sends a frame in a datagram of its own, if an address has answered. */
    public void sendAlone(Frame frame) {
        InetSocketAddress to = path.address();
        if (to != null) {
            sendAlone(to, frame);
        }
    }

    /** Packs what the lanes have, with or without their bulk, to fit in a tunnel; null if they have nothing. */
    public @Nullable ByteString packForTunnel(boolean bulk, long now, long roundTripNanos) {
        ByteBuffer out =
                station.buffers.frames.clear().limit(Frame.Tunnel.MAX_DATAGRAM_BYTES - Datagram.OVERHEAD_BYTES);
        lanes.write(out, bulk, now, roundTripNanos);
        return out.position() == 0 ? null : ByteString.copyFrom(station.buffers.datagram, 0, seal());
    }

    /** Seals one post into a datagram that fits in a tunnel. */
    public ByteString packForTunnel(Frame.Post post) {
        Frames.write(post, station.buffers.frames.clear());
        return ByteString.copyFrom(station.buffers.datagram, 0, seal());
    }

    private void dispatch(Frame frame, @Nullable InetSocketAddress from, long now, Listener listener) {
        if (frame instanceof Frame.Segment segment) {
            for (ByteString message : lanes.accept(segment, now, station)) {
                deliver(segment.lane(), message, now, listener);
            }
        } else if (frame instanceof Frame.Ack ack) {
            lanes.accept(ack, now);
        } else if (frame instanceof Frame.Post post) {
            listener.onPost(post, now);
        } else if (from == null) {
            station.drop(Drop.UNEXPECTED);
        } else if (frame instanceof Frame.Challenge challenge) {
            answer(challenge, from, now);
        } else if (frame instanceof Frame.Ping ping) {
            answer(ping, now);
        } else if (frame instanceof Frame.Pong pong) {
            echo().accept(pong, now);
        } else if (frame instanceof Frame.Response response) {
            boolean opening = path.address() == null;
            path.answered(response, now);
            if (opening && path.address() != null) {
                lanes.hasten(now);
            }
        } else {
            listener.onFrame(frame, now);
        }
    }

    private void deliver(int lane, ByteString message, long now, Listener listener) {
        if (lane != Lanes.CONTROL) {
            listener.onMessage(lane, message, now);
            return;
        }
        try {
            listener.onControl(Control.parseFrom(message), now);
        } catch (InvalidProtocolBufferException e) {
            station.drop(Drop.MALFORMED);
        }
    }

    private void answer(Frame.Challenge challenge, InetSocketAddress from, long now) {
        // Only a datagram's first challenge could be answered with no more bytes than came in.
        if (!mayAnswer || !station.sink.hasRoom() || !responses.take(1, now)) {
            station.drop(Drop.RATE_LIMITED);
            return;
        }
        mayAnswer = false;
        path.challenged(challenge);
        sendAlone(
                from, new Frame.Response(challenge.nonce(), station.coordinate().pack()));
    }

    private void answer(Frame.Ping ping, long now) {
        Frame.Pong pong = mayAnswer && station.sink.hasRoom() ? echo().answer(ping, receivedBytes, now) : null;
        mayAnswer = false;
        if (pong == null) {
            station.drop(Drop.RATE_LIMITED);
        } else {
            sendAlone(pong);
        }
    }

    private void sendAlone(InetSocketAddress to, Frame frame) {
        Frames.write(frame, station.buffers.frames.clear());
        station.sink.send(to, station.buffers.datagram, seal(), DatagramSink.Load.CONTROL);
    }

    /** Seals the station's frames into its datagram, and returns the length. */
    private int seal() {
        int length = station.buffers.frames.position();
        Datagram.writeHeader(station.buffers.datagram, id, nextSequence);
        sealer.seal(
                nextSequence++,
                station.buffers.frames.array(),
                length,
                station.buffers.datagram,
                Datagram.HEADER_BYTES);
        sealedBytes += length + Datagram.OVERHEAD_BYTES;
        return length + Datagram.OVERHEAD_BYTES;
    }
}

package io.kith.protocol.wire;

import com.google.protobuf.ByteString;
import java.util.List;

/** One item in a datagram. {@link Frames} reads and writes them. */
public sealed interface Frame {
    /** A type byte and a 16-bit length. */
    int HEADER_BYTES = 3;

    /** The bytes that it takes in a datagram, its header included. */
    int size();

    /** A frame that holds an update. */
    sealed interface Carrier extends Frame {
        SealedUpdate update();
    }

    /**
     * Asks whether the receiver is at the address that this was sent to.
     *
     * @param coordinate the sender's, packed
     * @param padding zero bytes at the end, which make the probe as large as the datagrams that it clears the way for
     */
    record Challenge(long nonce, long coordinate, int padding) implements Frame {
        public static final int BARE_BYTES = HEADER_BYTES + 2 * Long.BYTES;

        @Override
        public int size() {
            return BARE_BYTES + padding;
        }
    }

    /** The answer to a {@link Challenge}, and never larger. */
    record Response(long nonce, long coordinate) implements Frame {
        @Override
        public int size() {
            return Challenge.BARE_BYTES;
        }
    }

    /** Asks when this came. It is padded to the size of its answer. */
    record Ping(int number) implements Frame {
        @Override
        public int size() {
            return HEADER_BYTES + 3 * Integer.BYTES;
        }
    }

    /**
     * The answer to a {@link Ping}. Both of its counts wrap.
     *
     * @param micros when the ping came, by a clock with any origin
     * @param receivedBytes the length of all the connection's datagrams that have come, the ping's included
     */
    record Pong(int number, int micros, int receivedBytes) implements Frame {
        @Override
        public int size() {
            return HEADER_BYTES + 3 * Integer.BYTES;
        }
    }

    /** Zeros that load a line, to see what it carries. A reader skips them. */
    record Padding(int size) implements Frame {}

    /** A piece of a reliable message; {@code last} ends the message. */
    record Segment(int lane, int number, boolean last, ByteString bytes) implements Frame {
        @Override
        public int size() {
            return HEADER_BYTES + 1 + Integer.BYTES + bytes.size();
        }
    }

    /** All of a lane's segments before {@code next} have come, and so has {@code next + 1 + i} for each set bit i. */
    record Ack(int lane, int next, int later) implements Frame {
        @Override
        public int size() {
            return HEADER_BYTES + 1 + 2 * Integer.BYTES;
        }
    }

    /** A datagram between two players, by way of the gateway. {@code member} is the receiver going in, the sender coming out. */
    record Tunnel(int member, ByteString datagram) implements Frame {
        /** Leaves room to cross between gateways, as a {@link PassedTunnel}. */
        public static final int MAX_DATAGRAM_BYTES = Datagram.MAX_FRAMES_BYTES - PassedTunnel.BARE_BYTES;

        @Override
        public int size() {
            return HEADER_BYTES + Integer.BYTES + datagram.size();
        }
    }

    /** An unreliable message between two players, which may go through a tunnel. */
    record Post(Topic topic, ByteString bytes) implements Frame {
        public static final int MAX_BYTES = Tunnel.MAX_DATAGRAM_BYTES - Datagram.OVERHEAD_BYTES - HEADER_BYTES - 1;

        @Override
        public int size() {
            return HEADER_BYTES + 1 + bytes.size();
        }
    }

    /** From a source: to a receiver, or to the gateway for everyone on the stream's route. */
    record Own(SealedUpdate update) implements Carrier {
        @Override
        public int size() {
            return HEADER_BYTES + update.size();
        }
    }

    /** From the gateway, which is trusted to name the source. */
    record Forwarded(int source, SealedUpdate update) implements Carrier {
        @Override
        public int size() {
            return HEADER_BYTES + Integer.BYTES + update.size();
        }
    }

    /** From a source to a relay, for each of {@code addressees}; {@code keep} says that the relay is a receiver too. */
    record Handover(boolean keep, List<Addressee> addressees, SealedUpdate update) implements Carrier {
        /** How many addressees fit in one datagram beside a payload of this size. */
        public static int room(int payloadBytes) {
            int left = Datagram.MAX_FRAMES_BYTES - HEADER_BYTES - 1 - SealedUpdate.HEADER_BYTES - payloadBytes;
            return left / Addressee.BYTES;
        }

        @Override
        public int size() {
            return HEADER_BYTES + 1 + addressees.size() * Addressee.BYTES + update.size();
        }
    }

    /** A receiver of a {@link Handover}, and the tag that only it and the source can compute. */
    record Addressee(int member, long tag) {
        public static final int BYTES = Integer.BYTES + Long.BYTES;
    }

    /** From a relay, which is not trusted: the tag shows that the source gave this update to this relay. */
    record Relayed(int source, long tag, SealedUpdate update) implements Carrier {
        /** Kith's own bytes on such a copy when it travels alone, which is the most on any path. */
        public static final int OVERHEAD_BYTES =
                Datagram.OVERHEAD_BYTES + HEADER_BYTES + Addressee.BYTES + SealedUpdate.HEADER_BYTES;

        /** What such a copy costs an uplink, over IPv4. Leases and budgets are counted in this. */
        public static int bytesOnWire(int payloadBytes) {
            return Datagram.IPV4_HEADER_BYTES + OVERHEAD_BYTES + payloadBytes;
        }

        @Override
        public int size() {
            return HEADER_BYTES + Addressee.BYTES + update.size();
        }
    }

    /** From one gateway to another, for those of a stream's receivers who sit there. */
    record Passed(long world, int source, List<Integer> receivers, SealedUpdate update) implements Carrier {
        private static final int BARE_BYTES = HEADER_BYTES + Long.BYTES + Integer.BYTES + Short.BYTES;

        /** How many receivers fit in one datagram beside this update. */
        public static int room(SealedUpdate update) {
            return (Datagram.MAX_FRAMES_BYTES - BARE_BYTES - update.size()) / Integer.BYTES;
        }

        @Override
        public int size() {
            return BARE_BYTES + receivers.size() * Integer.BYTES + update.size();
        }
    }

    /** A {@link Tunnel} on its way from the sender's gateway to the receiver's. */
    record PassedTunnel(long world, int sender, int receiver, ByteString datagram) implements Frame {
        private static final int BARE_BYTES = HEADER_BYTES + Long.BYTES + 2 * Integer.BYTES;

        @Override
        public int size() {
            return BARE_BYTES + datagram.size();
        }
    }
}

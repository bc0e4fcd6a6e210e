package io.kith.simulator.fuzz;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.link.Lanes;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Frames;
import io.kith.simulator.platform.FreeSuite;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/** A {@link FreeSuite} that lets a test speak on any connection, between the datagrams of its real sender. */
final class OpenSuite implements Suite {
    private final Suite free = new FreeSuite();
    private final List<Voice> voices = new ArrayList<>();

    /** One direction of a connection. It numbers the datagrams itself, and its own place is their tag. */
    final class Voice implements DatagramCipher {
        private final int place = voices.size();
        private final int[] nextSegment = new int[Lanes.COUNT];
        private long connection;
        private long sequence;

        @Override
        public void seal(long unused, byte[] frames, int length, byte[] datagram, int headerBytes) {
            connection = Datagram.connectionId(datagram);
            for (Frame frame : Objects.requireNonNull(Frames.read(frames, length), "It sent a malformed frame")) {
                if (frame instanceof Frame.Segment segment) {
                    nextSegment[segment.lane()] = Math.max(nextSegment[segment.lane()], segment.number() + 1);
                }
            }
            write(frames, length, datagram);
        }

        @Override
        public boolean open(long unused, byte[] datagram, int length, int headerBytes, byte[] frames) {
            System.arraycopy(datagram, headerBytes, frames, 0, length - Datagram.OVERHEAD_BYTES);
            return datagram[length - 1] == 1;
        }

        ByteString say(ByteString frames) {
            byte[] datagram = new byte[Datagram.OVERHEAD_BYTES + frames.size()];
            write(frames.toByteArray(), frames.size(), datagram);
            return ByteString.copyFrom(datagram);
        }

        int takeSegment(int lane) {
            return nextSegment[lane]++;
        }

        private void write(byte[] frames, int length, byte[] datagram) {
            Datagram.writeHeader(datagram, connection, sequence++);
            ByteBuffer.wrap(datagram, Datagram.HEADER_BYTES, length + TAG_BYTES)
                    .put(frames, 0, length)
                    .putLong(place)
                    .putLong(1);
        }
    }

    /** The same datagram with a wrong tag. */
    static byte[] forged(ByteString datagram) {
        byte[] bytes = datagram.toByteArray();
        if (bytes.length > 0) {
            bytes[bytes.length - 1] &= ~1;
        }
        return bytes;
    }

    /** Null if they are malformed. */
    static List<Frame> frames(byte[] datagram) {
        byte[] plain = Arrays.copyOfRange(datagram, Datagram.HEADER_BYTES, datagram.length - TAG_BYTES);
        return Frames.read(plain, plain.length);
    }

    Voice sealerOf(byte[] datagram) {
        return voices.get((int) ByteBuffer.wrap(datagram).getLong(datagram.length - TAG_BYTES));
    }

    @Override
    public DatagramCipher datagramCipher(byte[] key) {
        Voice voice = new Voice();
        voices.add(voice);
        return voice;
    }

    /** A signature covers nothing, so a changed body stays signed. Its last byte says whether it is right. */
    @Override
    public boolean verifies(ByteString publicKey, ByteString message, ByteString signature) {
        return publicKey.size() == PUBLIC_KEY_BYTES
                && signature.size() == SIGNATURE_BYTES
                && signature.byteAt(SIGNATURE_BYTES - 1) == 0;
    }

    /** As the real suite does, it refuses a key of the wrong length. */
    @Override
    public Identity newIdentity(RandomGenerator random) {
        Identity identity = free.newIdentity(random);
        return new Identity() {
            @Override
            public ByteString publicKey() {
                return identity.publicKey();
            }

            @Override
            public byte[] agree(ByteString otherPublicKey) {
                if (otherPublicKey.size() != PUBLIC_KEY_BYTES) {
                    throw new IllegalArgumentException("Not a public key");
                }
                return identity.agree(otherPublicKey);
            }
        };
    }

    @Override
    public Signer signer(byte[] seed) {
        return free.signer(seed);
    }

    @Override
    public StreamCipher streamCipher(byte[] key) {
        return free.streamCipher(key);
    }

    @Override
    public Tagger tagger(byte[] key) {
        return free.tagger(key);
    }

    @Override
    public UnaryOperator<byte[]> keyedHash(byte[] key) {
        return free.keyedHash(key);
    }

    @Override
    public byte[] digest(ByteBuffer header, ByteString body) {
        return free.digest(header, body);
    }
}

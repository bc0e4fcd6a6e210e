package io.kith.protocol.wire;

import com.google.protobuf.ByteString;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes frames. All numbers are big-endian. */
public final class Frames {
    private static final byte PADDING = 0x00;
    private static final byte CHALLENGE = 0x01;
    private static final byte RESPONSE = 0x02;
    private static final byte SEGMENT = 0x03;
    private static final byte ACK = 0x04;
    private static final byte TUNNEL = 0x05;
    private static final byte POST = 0x06;
    private static final byte PING = 0x07;
    private static final byte PONG = 0x08;
    private static final byte OWN = 0x10;
    private static final byte FORWARDED = 0x11;
    private static final byte HANDOVER = 0x12;
    private static final byte RELAYED = 0x13;
    private static final byte PASSED = 0x20;
    private static final byte PASSED_TUNNEL = 0x21;

    /** Shares a byte with a lane or a count. */
    private static final int FLAG = 0x80;

    private static final List<Topic> TOPICS = List.of(Topic.values());

    private Frames() {}

    public static void write(Frame frame, ByteBuffer out) {
        if (frame instanceof Frame.Forwarded forwarded) {
            forwarded.update().write(begin(FORWARDED, frame, out).putInt(forwarded.source()));
        } else if (frame instanceof Frame.Own own) {
            own.update().write(begin(OWN, frame, out));
        } else if (frame instanceof Frame.Relayed relayed) {
            relayed.update()
                    .write(begin(RELAYED, frame, out).putInt(relayed.source()).putLong(relayed.tag()));
        } else if (frame instanceof Frame.Handover handover) {
            begin(HANDOVER, frame, out)
                    .put(flagged(handover.keep(), handover.addressees().size()));
            for (Frame.Addressee addressee : handover.addressees()) {
                out.putInt(addressee.member()).putLong(addressee.tag());
            }
            handover.update().write(out);
        } else if (frame instanceof Frame.Segment segment) {
            segment.bytes()
                    .copyTo(begin(SEGMENT, frame, out)
                            .put(flagged(segment.last(), segment.lane()))
                            .putInt(segment.number()));
        } else if (frame instanceof Frame.Ack ack) {
            begin(ACK, frame, out).put((byte) ack.lane()).putInt(ack.next()).putInt(ack.later());
        } else if (frame instanceof Frame.Tunnel tunnel) {
            tunnel.datagram().copyTo(begin(TUNNEL, frame, out).putInt(tunnel.member()));
        } else if (frame instanceof Frame.Post post) {
            post.bytes().copyTo(begin(POST, frame, out).put((byte) TOPICS.indexOf(post.topic())));
        } else if (frame instanceof Frame.Passed passed) {
            begin(PASSED, frame, out).putLong(passed.world()).putInt(passed.source());
            out.putShort((short) passed.receivers().size());
            passed.receivers().forEach(out::putInt);
            passed.update().write(out);
        } else if (frame instanceof Frame.PassedTunnel tunnel) {
            begin(PASSED_TUNNEL, frame, out).putLong(tunnel.world()).putInt(tunnel.sender());
            tunnel.datagram().copyTo(out.putInt(tunnel.receiver()));
        } else if (frame instanceof Frame.Ping ping) {
            begin(PING, frame, out).putInt(ping.number()).putLong(0);
        } else if (frame instanceof Frame.Pong pong) {
            begin(PONG, frame, out).putInt(pong.number()).putInt(pong.micros()).putInt(pong.receivedBytes());
        } else if (frame instanceof Frame.Padding) {
            begin(PADDING, frame, out).put(new byte[frame.size() - Frame.HEADER_BYTES]);
        } else if (frame instanceof Frame.Challenge challenge) {
            begin(CHALLENGE, frame, out)
                    .putLong(challenge.nonce())
                    .putLong(challenge.coordinate())
                    .put(new byte[challenge.padding()]);
        } else {
            Frame.Response response = (Frame.Response) frame;
            begin(RESPONSE, frame, out).putLong(response.nonce()).putLong(response.coordinate());
        }
    }

    /** All the frames of known types in the first {@code length} bytes, or null if any frame is malformed. */
    public static @Nullable List<Frame> read(byte[] bytes, int length) {
        return read(ByteBuffer.wrap(bytes, 0, length), false);
    }

    /** With {@code lend}, updates point into the buffer's array, which saves a copy. */
    public static @Nullable List<Frame> read(ByteBuffer in, boolean lend) {
        int length = in.limit();
        List<Frame> frames = List.of();
        try {
            while (in.hasRemaining()) {
                byte type = in.get();
                int end = (in.getShort() & 0xffff) + in.position();
                if (end > length) {
                    return null;
                }
                Frame frame = readBody(type, in.limit(end), lend);
                if (frame != null) {
                    frames = with(frames, frame);
                }
                in.limit(length).position(end);
            }
            return frames;
        } catch (BufferUnderflowException | IllegalArgumentException malformed) {
            return null;
        }
    }

    /** Most datagrams hold one frame, and need no list that can grow. */
    private static List<Frame> with(List<Frame> frames, Frame frame) {
        if (frames.isEmpty()) {
            return List.of(frame);
        }
        List<Frame> more = frames.size() == 1 ? new ArrayList<>(frames) : frames;
        more.add(frame);
        return more;
    }

    private static @Nullable Frame readBody(byte type, ByteBuffer in, boolean lend) {
        return switch (type) {
            case CHALLENGE -> new Frame.Challenge(in.getLong(), in.getLong(), in.remaining());
            case RESPONSE -> new Frame.Response(in.getLong(), in.getLong());
            case PING -> {
                int number = in.getInt();
                // A ping without its padding would be smaller than its answer.
                in.getLong();
                yield new Frame.Ping(number);
            }
            case PONG -> new Frame.Pong(in.getInt(), in.getInt(), in.getInt());
            case SEGMENT -> {
                int first = in.get() & 0xff;
                yield new Frame.Segment(first & ~FLAG, in.getInt(), first >= FLAG, ByteString.copyFrom(in));
            }
            case ACK -> new Frame.Ack(in.get() & 0xff, in.getInt(), in.getInt());
            case TUNNEL -> new Frame.Tunnel(in.getInt(), ByteString.copyFrom(in));
            case POST -> readPost(in);
            case OWN -> new Frame.Own(SealedUpdate.read(in, lend));
            case FORWARDED -> new Frame.Forwarded(in.getInt(), SealedUpdate.read(in, lend));
            case HANDOVER -> {
                int first = in.get() & 0xff;
                List<Frame.Addressee> addressees = new ArrayList<>();
                while (addressees.size() < (first & ~FLAG)) {
                    addressees.add(new Frame.Addressee(in.getInt(), in.getLong()));
                }
                yield new Frame.Handover(first >= FLAG, addressees, SealedUpdate.read(in, lend));
            }
            case RELAYED -> new Frame.Relayed(in.getInt(), in.getLong(), SealedUpdate.read(in, lend));
            case PASSED -> new Frame.Passed(in.getLong(), in.getInt(), readMembers(in), SealedUpdate.read(in, lend));
            case PASSED_TUNNEL ->
                new Frame.PassedTunnel(in.getLong(), in.getInt(), in.getInt(), ByteString.copyFrom(in));
            default -> null;
        };
    }

    private static @Nullable Frame readPost(ByteBuffer in) {
        int topic = in.get() & 0xff;
        return topic < TOPICS.size() ? new Frame.Post(TOPICS.get(topic), ByteString.copyFrom(in)) : null;
    }

    private static List<Integer> readMembers(ByteBuffer in) {
        List<Integer> members = new ArrayList<>();
        for (int left = in.getShort() & 0xffff; left > 0; left--) {
            members.add(in.getInt());
        }
        return members;
    }

    private static ByteBuffer begin(byte type, Frame frame, ByteBuffer out) {
        return out.put(type).putShort((short) (frame.size() - Frame.HEADER_BYTES));
    }

    private static byte flagged(boolean flag, int value) {
        return (byte) (flag ? FLAG | value : value);
    }
}

package io.kith.protocol.wire;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.Vectors;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.Route;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FramesTest {
    static Stream<Arguments> documented() {
        long nonce = 0x0102030405060708L;
        long coordinate = new Coordinate(12.5, -4, 3, 0.25).pack();
        long tag = Vectors.number("tag");
        long world = Vectors.number("world");
        SealedUpdate update = Vectors.update();
        ByteString route = Control.newBuilder()
                .setRoute(Route.newBuilder().addReceivers(2))
                .build()
                .toByteString();
        return Stream.of(
                Arguments.of("challenge", new Frame.Challenge(nonce, coordinate, 2)),
                Arguments.of("response", new Frame.Response(nonce, coordinate)),
                Arguments.of("segment", new Frame.Segment(0, 5, true, route)),
                Arguments.of("ack", new Frame.Ack(0, 5, 0b101)),
                Arguments.of("tunnel", new Frame.Tunnel(2, ByteString.fromHex("cafe"))),
                Arguments.of("own", new Frame.Own(update)),
                Arguments.of("forwarded", new Frame.Forwarded(1, update)),
                Arguments.of("handover", new Frame.Handover(true, List.of(new Frame.Addressee(2, tag)), update)),
                Arguments.of("relayed", new Frame.Relayed(1, tag, update)),
                Arguments.of("passed", new Frame.Passed(world, 1, List.of(2, 3), update)),
                Arguments.of("passed-tunnel", new Frame.PassedTunnel(world, 1, 2, ByteString.fromHex("cafe"))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("documented")
    void eachFrameHasItsDocumentedBytes(String name, Frame frame) {
        assertThat(write(List.of(frame))).isEqualTo(Vectors.bytes(name));
        assertThat(read(Vectors.bytes(name))).containsExactly(frame);
    }

    @Property(seed = "1", tries = 300)
    void framesComeBackAsTheyWereWritten(@ForAll long seed) {
        List<Frame> frames = someFrames(new SplittableRandom(seed));

        assertThat(read(write(frames))).isEqualTo(frames);
    }

    @Property(seed = "1", tries = 3000)
    void damagedBytesAreRefusedOrReadAsFramesThatFitInThem(@ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        byte[] whole = write(someFrames(random));
        byte[] damaged =
                Arrays.copyOf(whole, random.nextBoolean() ? whole.length : random.nextInt(1, whole.length + 9));
        // Types, lengths and counts lie near the start.
        for (int i = random.nextInt(4); i > 0; i--) {
            damaged[random.nextInt(Math.min(damaged.length, 20))] = (byte) random.nextInt();
        }

        List<Frame> frames = read(damaged);

        assertThat(frames == null ? 0 : write(frames).length).isLessThanOrEqualTo(damaged.length);
    }

    @Test
    void unknownFramesAndBytesAfterTheKnownFieldsAreSkipped() {
        assertThat(read(HexFormat.of().parseHex("7f0002abcd" + "04000b" + "000000000500000005" + "ffff")))
                .containsExactly(new Frame.Ack(0, 5, 5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"04", "0400", "040009000000", "0400020000", "10000d10000000000000000000000000", "12000181"})
    void oneMalformedFrameRefusesTheGoodOnesBesideIt(String hex) {
        assertThat(read(HexFormat.of().parseHex(Vectors.text("ack") + hex))).isNull();
    }

    @Test
    void anUpdateOf1025BytesIsRefused() {
        assertThat(read(write(List.of(new Frame.Own(update(1024)))))).hasSize(1);
        assertThat(read(write(List.of(new Frame.Own(update(1025)))))).isNull();
    }

    @Test
    void noLoneCopyCostsMoreThan64BytesOfKithsOwn() {
        SealedUpdate update = update(1024);
        assertThat(List.of(new Frame.Own(update), new Frame.Forwarded(1, update), new Frame.Relayed(1, 1, update)))
                .extracting(frame -> Datagram.OVERHEAD_BYTES + frame.size() - 1024)
                .containsExactly(45, 49, 57);
    }

    @Property(seed = "1", tries = 100)
    void theStatedRoomFillsADatagramAsFarAsItCanBe(@ForAll @IntRange(max = 1024) int payloadBytes) {
        SealedUpdate update = update(payloadBytes);
        Frame handover = new Frame.Handover(
                true, Collections.nCopies(Frame.Handover.room(payloadBytes), new Frame.Addressee(1, 1)), update);
        Frame passed = new Frame.Passed(1, 1, Collections.nCopies(Frame.Passed.room(update), 1), update);

        assertThat(29 + write(List.of(handover)).length).isBetween(1200 - 11, 1200);
        assertThat(29 + write(List.of(passed)).length).isBetween(1200 - 3, 1200);
        assertThat(read(write(List.of(handover, passed)))).containsExactly(handover, passed);
    }

    private static SealedUpdate update(int payloadBytes) {
        return new SealedUpdate(0, 0, 0, 0, ByteString.copyFrom(new byte[payloadBytes]));
    }

    private static List<Frame> someFrames(RandomGenerator random) {
        return Stream.generate(() -> anyFrame(random))
                .limit(random.nextInt(1, 5))
                .toList();
    }

    private static Frame anyFrame(RandomGenerator random) {
        byte[] filler = new byte[random.nextInt(60)];
        random.nextBytes(filler);
        ByteString bytes = ByteString.copyFrom(filler);
        int a = random.nextInt();
        int b = random.nextInt();
        long wide = random.nextLong();
        SealedUpdate update = new SealedUpdate(random.nextInt(16), random.nextInt(), a, b, bytes);
        List<Integer> members = random.ints(random.nextInt(5)).boxed().toList();
        List<Frame> kinds = List.of(
                new Frame.Challenge(wide, ~wide, filler.length),
                new Frame.Response(wide, ~wide),
                new Frame.Segment(random.nextInt(17), a, b > 0, bytes),
                new Frame.Ack(random.nextInt(17), a, b),
                new Frame.Tunnel(a, bytes),
                new Frame.Own(update),
                new Frame.Forwarded(b, update),
                new Frame.Handover(
                        a > 0,
                        members.stream().map(m -> new Frame.Addressee(m, wide)).toList(),
                        update),
                new Frame.Relayed(b, wide, update),
                new Frame.Passed(wide, b, members, update),
                new Frame.PassedTunnel(wide, a, b, bytes));
        return kinds.get(random.nextInt(kinds.size()));
    }

    private static byte[] write(List<Frame> frames) {
        ByteBuffer out =
                ByteBuffer.allocate(frames.stream().mapToInt(Frame::size).sum());
        frames.forEach(frame -> Frames.write(frame, out));
        assertThat(out.remaining()).isZero();
        return out.array();
    }

    private static List<Frame> read(byte[] bytes) {
        return Frames.read(bytes, bytes.length);
    }
}

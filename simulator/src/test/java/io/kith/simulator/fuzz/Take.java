package io.kith.simulator.fuzz;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.protocol.Limits;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.link.Lanes;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.tls.StreamEnd;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Frames;
import io.kith.simulator.fuzz.OpenSuite.Voice;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Network;
import io.kith.simulator.network.Scheduler;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One run of a scene, in which a script speaks for the scene's own hosts. */
final class Take {
    static final long WAIT_UNIT_NANOS = millis(10);

    private static final long LONGEST_NANOS = seconds(6);
    private static final long AFTERMATH_NANOS = millis(400);
    private static final int MOST_EDITS = 32;
    private static final int SEGMENT_BYTES = 1000;
    private static final int POST = 0x06;

    private final OpenSuite suite = new OpenSuite();
    private final Scene scene;
    private final Function<Scene, List<Host>> receivers;
    private final Scheduler clock;
    private final Map<List<Host>, Voice> voices = new LinkedHashMap<>();
    private final StreamEnd stream = new StreamEnd(record -> {});
    private final Stranger stranger;
    private final long openedAt;
    private boolean speaking;

    /** {@code tap} is shown what the scene's hosts send of their own accord. */
    Take(Function<Suite, Scene> scenes, Function<Scene, List<Host>> receivers, Network.Tap tap) {
        this.scene = scenes.apply(suite);
        this.receivers = receivers;
        this.clock = scene.network().clock();
        scene.network()
                .setTap((from, to, datagram) ->
                        speaking || (note(from, to, datagram) && tap.passes(from, to, datagram)));
        scene.open();
        this.stranger = new Stranger(scene.network().addHost(0, Host.UNLIMITED));
        this.openedAt = clock.now();
    }

    Scene scene() {
        return scene;
    }

    List<Host> senders() {
        List<Host> all = new ArrayList<>(scene.gateways());
        all.addAll(scene.players());
        return all;
    }

    long elapsedNanos() {
        return clock.now() - openedAt;
    }

    void play(List<Step> script) {
        Step last = Step.of(Step.Kind.RAW, 0, ByteString.EMPTY);
        for (Step step : script) {
            if (step.kind() == Step.Kind.WAIT) {
                pass(step.detail() * WAIT_UNIT_NANOS);
            } else if (step.kind() == Step.Kind.EDITS) {
                repeat(last, Edit.read(step.body()));
            } else {
                last = step;
                speak(step);
            }
        }
        clock.runUntil(clock.now() + AFTERMATH_NANOS);
    }

    void pass(long nanos) {
        clock.runUntil(Math.min(clock.now() + nanos, openedAt + LONGEST_NANOS));
    }

    private boolean note(Host from, Host to, byte[] datagram) {
        if (datagram.length > Limits.DATAGRAM_BYTES) {
            throw new AssertionError("A datagram of " + datagram.length + " bytes was sent");
        }
        if (!Postcard.isOne(datagram, datagram.length)) {
            voices.put(List.of(from, to), suite.sealerOf(datagram));
        }
        return true;
    }

    private void repeat(Step step, List<Edit> edits) {
        edits.stream().limit(MOST_EDITS).forEach(edit -> {
            speak(step.with(edit.apply(step.body())));
            pass(WAIT_UNIT_NANOS);
        });
    }

    private void speak(Step step) {
        Host from = Step.pick(senders(), step.from() & 0xf);
        Host to = Step.pick(receivers.apply(scene), step.to());
        Voice voice = voices.get(List.of(from, to));
        speaking = true;
        if (step.kind() == Step.Kind.RAW) {
            stranger.send(to, OpenSuite.forged(step.body()));
        } else if (step.kind() == Step.Kind.RECORD) {
            feedStream(step.body(), to);
        } else if (step.kind() == Step.Kind.NOTE) {
            sendNote(step, from, to);
        } else if (voice != null) {
            plaintexts(step, voice).forEach(frames -> send(step, voice.say(frames), from, to));
        }
        speaking = false;
    }

    private static List<ByteString> plaintexts(Step step, Voice voice) {
        return switch (step.kind()) {
            case FRAME -> List.of(frame(step.detail(), step.body()));
            case POST ->
                List.of(frame(
                        POST,
                        ByteString.copyFrom(new byte[] {(byte) step.detail()}).concat(step.body())));
            case MESSAGE -> segments(step.detail() % Lanes.COUNT, step.body(), voice);
            default -> List.of(step.body());
        };
    }

    private static List<ByteString> segments(int lane, ByteString message, Voice voice) {
        List<ByteString> segments = new ArrayList<>();
        int size = Math.min(message.size(), Limits.MESSAGE_BYTES + 1);
        for (int start = 0; start == 0 || start < size; start += SEGMENT_BYTES) {
            int end = Math.min(size, start + SEGMENT_BYTES);
            segments.add(written(
                    new Frame.Segment(lane, voice.takeSegment(lane), end == size, message.substring(start, end))));
        }
        return segments;
    }

    private void send(Step step, ByteString datagram, Host from, Host to) {
        Host between = Step.pick(senders(), step.from() >> 4);
        Voice outer = voices.get(List.of(between, to));
        if (step.way() == Step.Way.FROM_AN_UNPROVEN_ADDRESS) {
            stranger.sendSealed(to, datagram.toByteArray());
        } else if (step.way() == Step.Way.TUNNELLED && outer != null) {
            send(outer.say(written(new Frame.Tunnel(0, datagram))), between, to);
        } else {
            send(datagram, from, to);
        }
    }

    private void sendNote(Step step, Host from, Host to) {
        ByteString card = ByteString.copyFrom(new byte[] {Datagram.VERSION})
                .concat(Postcard.bytes(0))
                .concat(Postcard.bytes(scene.room()))
                .concat(step.body());
        card = card.concat(Postcard.tag(Step.pick(scene.postcardKeys(), step.detail()), card));
        if (step.way() == Step.Way.FROM_AN_UNPROVEN_ADDRESS) {
            stranger.send(to, card.toByteArray());
        } else {
            send(card, from, to);
        }
    }

    private void feedStream(ByteString record, Host to) {
        try {
            stream.receive(
                    record.toByteArray(),
                    clock.now(),
                    datagram -> stranger.send(to, OpenSuite.forged(ByteString.copyFrom(datagram))));
        } catch (IllegalArgumentException refusal) {
            if (!refusal.getMessage().startsWith("A record has at least")) {
                throw refusal;
            }
        }
        stream.send(new byte[0], 0, clock.now());
    }

    private static void send(ByteString datagram, Host from, Host to) {
        from.send(to.address(), datagram.toByteArray(), datagram.size());
    }

    private static ByteString frame(int type, ByteString body) {
        return ByteString.copyFrom(ByteBuffer.allocate(Frame.HEADER_BYTES)
                        .put((byte) type)
                        .putShort((short) body.size())
                        .array())
                .concat(body);
    }

    static ByteString written(Frame frame) {
        ByteBuffer out = ByteBuffer.allocate(frame.size());
        Frames.write(frame, out);
        return ByteString.copyFrom(out.array());
    }
}

package io.kith.simulator.fuzz;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.link.Lanes;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.room.Note;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.tls.StreamEnd;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Topic;
import io.kith.simulator.fuzz.Step.Kind;
import io.kith.simulator.fuzz.Step.Way;
import io.kith.simulator.network.Host;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;

/** Listens to an undisturbed scene, and makes a script of each kind of thing that is said in it. */
final class Seeds {
    private static final long LISTENING_NANOS = seconds(2);
    private static final int EDITS = 12;

    private final List<Heard> heard = new ArrayList<>();
    private final Map<String, List<Step>> scripts = new LinkedHashMap<>();
    private final Map<Integer, Heard> lastOnLane = new LinkedHashMap<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Host> receivers;
    private Take take;

    private record Heard(long nanos, Host from, Host to, ByteString datagram) {}

    private Seeds(Function<Suite, Scene> scenes, Function<Scene, List<Host>> receiversOf) {
        take = new Take(
                scenes,
                receiversOf,
                (from, to, datagram) -> heard.add(
                        new Heard(take == null ? 0 : take.elapsedNanos(), from, to, ByteString.copyFrom(datagram))));
        take.pass(LISTENING_NANOS);
        receivers = receiversOf.apply(take.scene());
    }

    /** By a name that says what each holds. */
    static Map<String, List<Step>> of(Function<Suite, Scene> scenes, Function<Scene, List<Host>> receiversOf) {
        Seeds seeds = new Seeds(scenes, receiversOf);
        seeds.heard.stream().filter(each -> seeds.receivers.contains(each.to)).forEach(seeds::learn);
        seeds.lastOnLane.forEach(seeds::addUnheardKinds);
        return seeds.scripts;
    }

    private void learn(Heard one) {
        byte[] datagram = one.datagram.toByteArray();
        if (Postcard.isOne(datagram, datagram.length)) {
            learnPostcard(one, datagram);
            return;
        }
        add("raw", one, Kind.RAW, 0, one.datagram);
        new StreamEnd(record -> add("record", one, Kind.RECORD, 0, ByteString.copyFrom(record)))
                .send(datagram, datagram.length, 0);
        List<Frame> frames = OpenSuite.frames(datagram);
        if (frames.size() > 1) {
            add(
                    "packed",
                    one,
                    Kind.FRAMES,
                    0,
                    one.datagram.substring(Datagram.HEADER_BYTES, datagram.length - Suite.TAG_BYTES));
        }
        frames.forEach(frame -> learnFrame(one, frame));
        // No scene lasts long enough to measure an uplink.
        learnFrame(one, new Frame.Ping(1));
        learnFrame(one, new Frame.Pong(0, 1, 1));
    }

    private void learnFrame(Heard one, Frame frame) {
        if (frame instanceof Frame.Segment segment && segment.last()) {
            boolean typed = segment.lane() == Lanes.CONTROL || segment.lane() == Lanes.ROOM;
            String name = "lane" + segment.lane() + (typed ? "-field" + firstField(segment.bytes()) : "");
            add(name, one, Kind.MESSAGE, segment.lane(), segment.bytes());
            if (typed && one.nanos < seconds(1) / 2) {
                lastOnLane.put(segment.lane(), one);
            }
        } else if (frame instanceof Frame.Post post) {
            int sort = post.topic() == Topic.GOSSIP
                    ? firstField(post.bytes())
                    : post.bytes().byteAt(0) & 0xff;
            add(
                    post.topic() + "-" + sort,
                    one,
                    Kind.POST,
                    List.of(Topic.values()).indexOf(post.topic()),
                    post.bytes());
        }
        ByteString bytes = Take.written(frame);
        add(frame.getClass().getSimpleName(), one, Kind.FRAME, bytes.byteAt(0), bytes.substring(Frame.HEADER_BYTES));
    }

    /** An empty message of each kind that the scene gave no cause for. */
    private void addUnheardKinds(int lane, Heard one) {
        Message.Builder message = lane == Lanes.CONTROL ? Control.newBuilder() : RoomMessage.newBuilder();
        for (FieldDescriptor kind : message.getDescriptorForType().getFields()) {
            String name = "lane" + lane + "-field" + kind.getNumber();
            if (!scripts.containsKey("player-" + name)) {
                message.setField(kind, message.clear().getField(kind));
                add(name, one, Kind.MESSAGE, lane, message.build().toByteString());
            }
        }
    }

    private void learnPostcard(Heard one, byte[] datagram) {
        List<ByteString> keys = take.scene().postcardKeys();
        for (int key = 0; key < keys.size(); key++) {
            Note note = Postcard.read(datagram, datagram.length, keys.get(key));
            if (note != null) {
                String name = note.getKindCase() + (note.getCookie().isEmpty() ? "" : "-cookie");
                add(name, one, Kind.NOTE, key, note.toByteString());
            }
        }
    }

    /** The script says it just before its real sender does, and says it again by the other ways. */
    private void add(String name, Heard one, Kind kind, int detail, ByteString body) {
        String sender = take.scene().gateways().contains(one.from) ? "gateway-" : "player-";
        Step step =
                new Step(kind, Way.DIRECT, take.senders().indexOf(one.from), receivers.indexOf(one.to), detail, body);
        List<Step> script = new ArrayList<>();
        script.add(Step.of(Kind.WAIT, (int) (Math.max(0, one.nanos - 1) / Take.WAIT_UNIT_NANOS), ByteString.EMPTY));
        script.add(step);
        if (kind == Kind.POST || kind == Kind.MESSAGE || kind == Kind.NOTE) {
            byte[] edits = new byte[EDITS * Edit.BYTES];
            random.nextBytes(edits);
            script.add(Step.of(Kind.EDITS, 0, ByteString.copyFrom(edits)));
        }
        script.add(step.by(kind == Kind.POST || kind == Kind.MESSAGE ? Way.TUNNELLED : Way.FROM_AN_UNPROVEN_ADDRESS));
        // The first after the opening is best, since it meets the state that it was meant for.
        scripts.merge(sender + name, script, (old, next) -> old.get(0).detail() == 0 ? next : old);
    }

    private static int firstField(ByteString message) {
        try {
            return message.newCodedInput().readTag() >>> 3;
        } catch (IOException notAMessage) {
            return 0;
        }
    }
}

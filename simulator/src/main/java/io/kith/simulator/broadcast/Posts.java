package io.kith.simulator.broadcast;

import com.google.protobuf.InvalidProtocolBufferException;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.gossip.Events;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.rpc.GossipPost;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Frames;
import io.kith.protocol.wire.Topic;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Reads events off the wire, which the simulator's ciphers leave in the clear. So no agent is taken at its word. */
final class Posts {
    private Posts() {}

    /** The events in a datagram, those in its tunnels included. */
    static List<Event> eventsIn(byte[] datagram) {
        byte[] frames = Arrays.copyOfRange(datagram, Datagram.HEADER_BYTES, datagram.length - Suite.TAG_BYTES);
        List<Event> events = new ArrayList<>(1);
        for (Frame frame : Objects.requireNonNull(Frames.read(frames, frames.length))) {
            if (frame instanceof Frame.Tunnel tunnel) {
                events.addAll(eventsIn(tunnel.datagram().toByteArray()));
            } else if (frame instanceof Frame.Post post && post.topic() == Topic.GOSSIP) {
                Event event = parse(post).getEvent();
                if (event.hasNotice()) {
                    events.add(event);
                }
            }
        }
        return events;
    }

    static boolean isFrom(String player, Event event) {
        Events.Read read = Events.read(event);
        return read != null && read.origin().equals(player);
    }

    private static GossipPost parse(Frame.Post post) {
        try {
            return GossipPost.parseFrom(post.bytes());
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.kith.agent.receiver;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.Path;
import io.kith.agent.Update;
import io.kith.agent.mesh.Channels;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Remote;
import io.kith.agent.mesh.Tallies;
import io.kith.protocol.Limits;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.Reception;
import io.kith.protocol.rpc.StreamKey;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every stream that reaches this agent. */
public final class Inbox {
    /** A report that a new path works can wait for an update to ride with. */
    private static final long GOOD_NEWS_DELAY_NANOS = millis(100);

    private final Mesh mesh;
    private final Channels channels;
    private final Tallies tallies;
    private final Hearing hearing;
    private final InboundStream.Delivery delivery;

    private final List<InboundStream> flowing = new ArrayList<>();

    private long firstStallAt = Nanos.NEVER;

    public Inbox(Mesh mesh, Channels channels, Tallies tallies, UpdateSink game) {
        this.mesh = mesh;
        this.channels = channels;
        this.tallies = tallies;
        this.hearing = new Hearing(mesh, channels);
        this.delivery = (source, update, key, path) -> {
            ChannelSpec channel = channels.get(update.channel());
            if (channel != null && !refuses(source, update)) {
                byte[] payload =
                        key.open(update, game.payloadArray(update.ciphertext().size()));
                game.onUpdate(new Update(
                        source.player(), channel.getName(), payload, update.sequence(), update.sentMillis(), path));
            }
        };
    }

    public Hearing hearing() {
        return hearing;
    }

    /** The connection itself has shown who sent it. */
    public void onDirect(Contact source, SealedUpdate update, long now) {
        accept(source, update, source, Path.DIRECT, now);
    }

    public void onForwarded(Remote gateway, Frame.Forwarded frame, long now) {
        Contact source = source(frame.source());
        if (source != null) {
            accept(source, frame.update(), gateway, Path.GATEWAY, now);
        }
    }

    public void onRelayed(Contact relay, Frame.Relayed frame, long now) {
        Contact source = source(frame.source());
        if (source == null) {
            return;
        }
        SealedUpdate update = frame.update();
        if (!source.connection()
                .isTheirTag(frame.tag(), update.digest(mesh.station().suite()), relay.member())) {
            mesh.station().drop(Drop.FORGED);
        } else if (accept(source, update, relay, Path.RELAYED, now)) {
            tallies.received(
                    source, relay, update.channel(), update.ciphertext().size());
        }
    }

    public void onKey(Contact source, StreamKey key, long now) {
        if (key.getKey().size() != Suite.KEY_BYTES || key.getChannel() < 0 || key.getChannel() >= Limits.CHANNELS) {
            mesh.station().drop(Drop.MALFORMED);
        } else {
            stream(source, key.getChannel()).addKey(key, now, delivery);
        }
    }

    public void tick(long now) {
        if (now >= firstStallAt) {
            firstStallAt = Nanos.NEVER;
            flowing.removeIf(stream -> hasStalled(stream, now));
        }
        if (hearing.isDue(now)) {
            List<InboundStream> all = new ArrayList<>();
            for (Contact source : mesh.contacts()) {
                Stream.iterate(firstStream(source), Objects::nonNull, stream -> stream.sibling)
                        .forEach(all::add);
            }
            hearing.review(all, now);
        }
    }

    public void forget(Contact source) {
        flowing.removeIf(stream -> stream.source.equals(source));
    }

    private boolean accept(Contact source, SealedUpdate update, Remote via, Path path, long now) {
        if (channels.get(update.channel()) == null) {
            mesh.station().drop(Drop.UNKNOWN_CHANNEL);
            return false;
        }
        if (refuses(source, update)) {
            mesh.station().drop(Drop.UNEXPECTED);
            return false;
        }
        InboundStream stream = stream(source, update.channel());
        // A copy that has come before says nothing for its path: a relay could keep a dead stream alive with it.
        if (!stream.accept(update, path, now, delivery)) {
            return false;
        }
        boolean wasFlowing = stream.flow.isFlowing();
        Reception.State news = stream.flow.onUpdate(update, via, now);
        if (news != null) {
            report(stream, news, news == Reception.State.STATE_FLOWING ? now + GOOD_NEWS_DELAY_NANOS : now);
        }
        if (!wasFlowing && stream.flow.isFlowing()) {
            flowing.add(stream);
            firstStallAt = Math.min(firstStallAt, stream.flow.stallsAt());
        }
        return true;
    }

    /** A source that is barred or muted may be a modified client, which sends all the same. */
    private static boolean refuses(Contact source, SealedUpdate update) {
        return ((source.barred() | source.unwanted()) & 1 << update.channel()) != 0;
    }

    private boolean hasStalled(InboundStream stream, long now) {
        if (now < stream.flow.stallsAt()) {
            firstStallAt = Math.min(firstStallAt, stream.flow.stallsAt());
            return false;
        }
        if (stream.flow.stall()) {
            report(stream, Reception.State.STATE_STALLED, now);
        }
        return true;
    }

    private void report(InboundStream stream, Reception.State state, long dueAt) {
        Reception.Builder reception = stream.flow.report(state).setChannel(stream.channel);
        mesh.uplink().tell(stream.source, Control.newBuilder().setReception(reception), dueAt);
    }

    private @Nullable Contact source(int member) {
        Contact source = mesh.contact(member);
        if (source == null) {
            mesh.station().drop(Drop.UNKNOWN_PLAYER);
        }
        return source;
    }

    private InboundStream stream(Contact source, int channel) {
        InboundStream first = firstStream(source);
        for (InboundStream stream = first; stream != null; stream = stream.sibling) {
            if (stream.channel == channel) {
                return stream;
            }
        }
        InboundStream added = new InboundStream(source, channel, first, mesh.station());
        source.setInbound(added);
        return added;
    }

    private static @Nullable InboundStream firstStream(Contact source) {
        return (InboundStream) source.inbound();
    }
}

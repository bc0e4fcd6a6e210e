package io.kith.gateway.fanout;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.link.Connection;
import io.kith.protocol.link.Station;
import io.kith.protocol.time.Alarms;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.net.InetSocketAddress;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** All of the gateway's links: finds the one for each datagram, keeps their deadlines, and counts the drops. */
final class Switchboard {
    private static final int SALT_BYTES = 16;

    /** Of its core. Below this, CPU time is not worth any delay. */
    private static final double BUSY_LOAD = 0.125;

    /** A busy gateway uses this much of a hold, and more as the last third of its core fills. */
    private static final double LEAST_OF_HOLD = 0.35;

    private static final double MOST_OF_HOLD = 0.9;

    /** A busy gateway ends holds this much early, along with any other, and so wakes less often. */
    private static final long HOLD_SLACK_NANOS = 250_000;

    private final Station station;
    private final DatagramSink sink;
    private final Long2ObjectMap<Link> links = new Long2ObjectOpenHashMap<>();
    private final Alarms<Link> alarms = new Alarms<>();
    private final Alarms<Link> holds = new Alarms<>();
    private final Map<Drop, long[]> drops = new EnumMap<>(Drop.class);

    private Gateway.Lobby lobby = (datagram, length, from, now) -> drop(Drop.UNKNOWN_CONNECTION);
    private double coreShare;

    Switchboard(Suite suite, RandomGenerator random, DatagramSink sink) {
        this.station = new Station(suite, random, this::send, this::drop);
        this.sink = sink;
    }

    Station station() {
        return station;
    }

    ByteString freshSalt() {
        byte[] salt = new byte[SALT_BYTES];
        station.random().nextBytes(salt);
        return ByteString.copyFrom(salt);
    }

    /** Null if the key is unusable. */
    @Nullable
    Connection connect(ByteString publicKey, ByteString salt) {
        try {
            return new Connection(station, publicKey, salt);
        } catch (IllegalArgumentException unusable) {
            return null;
        }
    }

    void add(Link link) {
        links.put(link.connection.id(), link);
    }

    void remove(Link link) {
        links.remove(link.connection.id());
        link.alarm.cancel();
        link.holdEnd.cancel();
        link.discard();
    }

    void wake(Link link, long at) {
        alarms.set(link.alarm, at);
    }

    /** The more is held, the less each copy costs. But on a busy gateway the waits for the thread come on top. */
    void hold(Link link, long holdNanos, long now) {
        double share = isBusy() ? Math.max(LEAST_OF_HOLD, Math.min(MOST_OF_HOLD, 2 * coreShare - 1)) : 1;
        holds.set(link.holdEnd, now + (long) (share * holdNanos));
    }

    void receive(byte[] datagram, int length, InetSocketAddress from, long now) {
        Drop fault = Datagram.screen(datagram, length);
        Link link = fault == null ? links.get(Datagram.connectionId(datagram)) : null;
        if (fault == null && Datagram.connectionId(datagram) == 0) {
            lobby.receive(datagram, length, from, now);
        } else if (link == null) {
            drop(Objects.requireNonNullElse(fault, Drop.UNKNOWN_CONNECTION));
        } else {
            link.receive(datagram, length, from, now);
        }
    }

    void setLobby(Gateway.Lobby newLobby) {
        lobby = newLobby;
    }

    void sendUnconnected(InetSocketAddress to, byte[] datagram) {
        sink.send(to, datagram, datagram.length, DatagramSink.Load.CONTROL);
    }

    void setLoad(double shareOfCore) {
        coreShare = shareOfCore;
    }

    boolean isBusy() {
        return coreShare > BUSY_LOAD;
    }

    long nextDueAt() {
        return Math.min(alarms.next(), holds.next());
    }

    void advance(long now) {
        long horizon = isBusy() ? now + HOLD_SLACK_NANOS : now;
        for (Link link = holds.poll(horizon); link != null; link = holds.poll(horizon)) {
            link.endHold(now);
        }
        for (Link link = alarms.poll(now); link != null; link = alarms.poll(now)) {
            link.attend(now);
        }
    }

    void drop(Drop reason) {
        drop(reason, 1);
    }

    void drop(Drop reason, long count) {
        drops.computeIfAbsent(reason, unused -> new long[1])[0] += count;
    }

    Map<Drop, Long> drops() {
        Map<Drop, Long> counts = new EnumMap<>(Drop.class);
        for (Drop reason : Drop.values()) {
            long[] count = drops.get(reason);
            counts.put(reason, count == null ? 0 : count[0]);
        }
        return counts;
    }

    private void send(InetSocketAddress to, byte[] datagram, int length, DatagramSink.Load load) {
        links.get(Datagram.connectionId(datagram)).onSent(Datagram.bytesOnWire(to, length), load);
        sink.send(to, datagram, length, load);
    }
}

package io.kith.gateway.fanout;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.protocol.Endpoints;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.GatewayStatus;
import io.kith.protocol.rpc.GatewayTotal;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * One run of a gateway. Its driver passes in datagrams and trackers' messages, and calls {@link #advance} at {@link
 * #nextDueAt}, which any other call may bring forward. Output goes to the sink and the trackers during those calls,
 * and they must not call back.
 */
public final class Gateway {
    private static final long TICK_NANOS = seconds(1);
    /** A host that vanishes closes no stream, so this sets how soon the trackers move its players. */
    private static final int STATUS_MILLIS = 200;

    private final Switchboard switchboard;
    private final Trunks trunks;
    private final Usage usage = new Usage();
    private final Worlds worlds;
    private final List<TrackerLine> trackers = new ArrayList<>();
    private final int capacity;
    private long nextTickAt;
    private long nextStatusAt;
    private boolean draining;

    /** Takes the datagrams whose connection id is 0, which belong to no connection. It may call the gateway back. */
    public interface Lobby {
        void receive(byte[] datagram, int length, InetSocketAddress from, long now);
    }

    /**
     * @param random must be secure outside a simulation
     * @param capacity the most seats that it takes
     */
    public Gateway(Suite suite, RandomGenerator random, DatagramSink sink, int capacity) {
        this.switchboard = new Switchboard(suite, random, sink);
        this.worlds = new Worlds(switchboard, usage);
        this.trunks = new Trunks(switchboard, worlds);
        this.capacity = capacity;
    }

    /** Also names this run, to trackers and to the ledger. */
    public ByteString publicKey() {
        return switchboard.station().publicKey();
    }

    /** Starts a stream to a tracker by sending it the registration. Its answers go to the line that is returned. */
    public TrackerLine connect(List<InetSocketAddress> publicAddresses, Consumer<FromGateway> toTracker) {
        return connect(
                Registration.newBuilder()
                        .addAllAddresses(
                                publicAddresses.stream().map(Endpoints::of).toList())
                        .build(),
                toTracker);
    }

    /** The same, for a gateway that has a name or a TLS port as well. It adds its key to {@code reach}. */
    public TrackerLine connect(Registration reach, Consumer<FromGateway> toTracker) {
        TrackerLine line = new TrackerLine(worlds, trunks, capacity, toTracker);
        trackers.add(line);
        line.send(FromGateway.newBuilder()
                .setRegistration(reach.toBuilder().setPublicKey(publicKey()).setStatusIntervalMillis(STATUS_MILLIS))
                .setStatus(status()));
        return line;
    }

    /** Takes the first {@code length} bytes of an array that the caller may reuse as soon as this returns. */
    public void receive(byte[] datagram, int length, InetSocketAddress from, long now) {
        switchboard.receive(datagram, length, from, now);
    }

    public void setLobby(Lobby lobby) {
        switchboard.setLobby(lobby);
    }

    /** Sends a datagram of the lobby's. */
    public void sendUnconnected(InetSocketAddress to, byte[] datagram) {
        switchboard.sendUnconnected(to, datagram);
    }

    public long nextDueAt() {
        return Math.min(Math.min(nextTickAt, nextStatusAt), switchboard.nextDueAt());
    }

    public void advance(long now) {
        switchboard.advance(now);
        if (now >= nextTickAt) {
            nextTickAt = now + TICK_NANOS;
            worlds.expire(now);
            trunks.expire(now);
        }
        if (now >= nextStatusAt) {
            nextStatusAt = now + millis(STATUS_MILLIS);
            reportStatus();
        }
    }

    /** How much of the time its thread has lately been running, from 0 to 1. Only its driver can tell. */
    public void setLoad(double shareOfCore) {
        switchboard.setLoad(shareOfCore);
    }

    /** The totals that have grown since the last call. Each is a running total, so the latest for a tally is enough. */
    public List<GatewayTotal> takeUsage() {
        return usage.take();
    }

    /** The players whose priority matters now: those who have streamed through here in a world with a budget. */
    public List<String> playersToRank() {
        return worlds.rankedMembers().map(Member::player).distinct().toList();
    }

    /** Takes values of {@code Reciprocity.gatewayPriority} by player. Anyone left out keeps the last, at first ½. */
    public void rank(Map<String, Double> priorities) {
        worlds.rankedMembers().forEach(member -> {
            Double priority = priorities.get(member.player());
            if (priority != null && priority >= 0 && priority <= 1) {
                member.setPriority(priority);
            }
        });
    }

    /** Asks the trackers to move the players elsewhere. They are served as before until then. */
    public void drain() {
        draining = true;
        reportStatus();
    }

    /** Whether draining has done all it can: no tracker is able to move any seat that is left. */
    public boolean isDrained() {
        boolean anyCanMove = trackers.stream().anyMatch(TrackerLine::canMovePlayers);
        return draining && worlds.all().stream().noneMatch(world -> world.awaitsMoves(anyCanMove));
    }

    /** Counts a drop that the driver made. */
    public void drop(Drop reason) {
        drop(reason, 1);
    }

    public void drop(Drop reason, long count) {
        switchboard.drop(reason, count);
    }

    public Counters counters() {
        Map<String, Counters.OfWorld> byWorld = new LinkedHashMap<>();
        worlds.all().forEach(world -> byWorld.put(world.name(), world.counters()));
        return new Counters(worlds.seats(), byWorld, trunks.bytesSent(), switchboard.drops());
    }

    private void reportStatus() {
        trackers.removeIf(line -> !line.isOpen());
        trackers.forEach(line -> line.send(FromGateway.newBuilder().setStatus(status())));
    }

    private GatewayStatus status() {
        int seats = worlds.seats();
        return GatewayStatus.newBuilder()
                .setSeats(seats)
                .setRoom(capacity - seats)
                .setCoordinate(switchboard.station().coordinate().pack())
                .setDraining(draining)
                .build();
    }
}

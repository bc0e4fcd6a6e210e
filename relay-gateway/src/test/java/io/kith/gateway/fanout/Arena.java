package io.kith.gateway.fanout;

import static io.kith.protocol.time.Nanos.millis;

import com.google.protobuf.ByteString;
import io.kith.gateway.TestPlayer;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.link.Connection;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.GatewayStatus;
import io.kith.protocol.rpc.Placement;
import io.kith.protocol.rpc.Seat;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.rpc.WorldRules;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Gateways and players on a virtual network where every hop takes 10 ms. The test plays the tracker. */
final class Arena {
    static final String WORLD = "arena";
    static final int STATE = 0;
    static final int VOICE = 1;
    static final int STATE_BYTES_PER_SECOND = 20_000;
    static final long HOP = millis(10);

    /** Every datagram that was sent. */
    final List<Sent> log = new ArrayList<>();

    Predicate<Sent> loses = sent -> false;
    long now;

    private final RandomGenerator random = new SplittableRandom(1);
    private final List<Site> sites = new ArrayList<>();
    private final Map<TestPlayer, InetSocketAddress> addresses = new LinkedHashMap<>();
    private final Map<InetSocketAddress, Consumer<Sent>> hosts = new HashMap<>();
    private final Queue<Sent> inFlight = new ArrayDeque<>();

    record Sent(long at, InetSocketAddress from, InetSocketAddress to, ByteString bytes, int updates) {
        int wireBytes() {
            return bytes.size() + 28;
        }
    }

    /** A gateway, with its stream to one tracker. */
    final class Site {
        final InetSocketAddress address = freshAddress();
        final List<FromGateway> reports = new ArrayList<>();
        final Gateway gateway;
        TrackerLine line;

        private Site(int capacity) {
            gateway = new Gateway(new StandardSuite(), random, sinkAt(() -> address), capacity);
            hosts.put(address, sent -> gateway.receive(sent.bytes.toByteArray(), sent.bytes.size(), sent.from, now));
            line = connect();
            tell(ToGateway.newBuilder().addWorlds(rules(WORLD)));
        }

        TrackerLine connect() {
            return gateway.connect(List.of(address), reports::add);
        }

        /** Returns the answer, which may be empty. */
        FromGateway tell(ToGateway.Builder message) {
            int before = reports.size();
            line.receive(message.build(), now);
            return reports.size() == before ? FromGateway.getDefaultInstance() : reports.get(before);
        }

        Connection admit(TestPlayer player, String world) {
            FromGateway answer = tell(ToGateway.newBuilder().addAdmits(player.admit(world)));
            return player.meet(gateway.publicKey(), answer.getAdmitted(0).getSalt(), address, now);
        }

        /** New players, once they and the gateway have answered each other. */
        List<TestPlayer> seat(int count) {
            List<TestPlayer> players =
                    Stream.generate(Arena.this::player).limit(count).toList();
            players.forEach(player -> admit(player, WORLD));
            advance(4 * HOP);
            return players;
        }

        TestPlayer seat() {
            return seat(1).get(0);
        }

        <T> List<T> reported(Function<FromGateway, List<T>> field) {
            return reports.stream()
                    .flatMap(report -> field.apply(report).stream())
                    .toList();
        }

        GatewayStatus status() {
            return reported(report -> report.hasStatus() ? List.of(report.getStatus()) : List.of()).stream()
                    .reduce((earlier, later) -> later)
                    .orElseThrow();
        }

        long drops(Drop reason) {
            return gateway.counters().drops().get(reason);
        }
    }

    static WorldRules.Builder rules(String world) {
        return WorldRules.newBuilder()
                .setWorld(world)
                .setEpoch(1)
                .addChannels(ChannelSpec.newBuilder()
                        .setNumber(STATE)
                        .setMaxBytesPerSecond(STATE_BYTES_PER_SECOND)
                        .setHoldMicros(4000))
                .addChannels(ChannelSpec.newBuilder()
                        .setNumber(VOICE)
                        .setMaxBytesPerSecond(20_000)
                        .setHoldMicros(4000)
                        .setPriority(1));
    }

    static Seat seatOf(TestPlayer player) {
        return player.admit(WORLD).getSeat();
    }

    Site site() {
        return site(1000);
    }

    Site site(int capacity) {
        Site site = new Site(capacity);
        sites.add(site);
        return site;
    }

    TestPlayer player() {
        int member = addresses.size() + 1;
        TestPlayer[] player = new TestPlayer[1];
        player[0] = new TestPlayer(member, "player-" + member, random, sinkAt(() -> addressOf(player[0])));
        rebind(player[0]);
        return player[0];
    }

    InetSocketAddress addressOf(TestPlayer player) {
        return addresses.get(player);
    }

    /** Gives the player a new address, as a NAT may. */
    void rebind(TestPlayer player) {
        InetSocketAddress address = freshAddress();
        InetSocketAddress old = addresses.put(player, address);
        if (old != null) {
            hosts.put(old, sent -> {});
        }
        hosts.put(address, sent -> player.receive(sent.bytes.toByteArray(), sent.from, now));
    }

    /** Tells every gateway where the player sits. */
    void place(TestPlayer player, Site... at) {
        ToGateway.Builder message = ToGateway.newBuilder();
        Placement.Builder placement =
                Placement.newBuilder().setSeat(seatOf(player)).setPlayer(player.name);
        for (Site site : at) {
            message.addPeers(site.reports.get(0).getRegistration());
            placement.addGateways(site.gateway.publicKey());
        }
        message.addPlacements(placement);
        sites.forEach(site -> site.tell(message));
    }

    void route(TestPlayer source, int channel, List<TestPlayer> receivers) {
        source.route(
                channel, receivers.stream().map(receiver -> receiver.member).toList(), now);
    }

    List<Sent> sentTo(InetSocketAddress to) {
        return log.stream().filter(sent -> sent.to.equals(to)).toList();
    }

    /** Gateways run exactly when they ask to; players, whenever anything else happens and every 50 ms. */
    void advance(long nanos) {
        long end = now + nanos;
        while (now < end) {
            long next = Math.min(Math.min(end, now + millis(50)), inFlight.isEmpty() ? end : inFlight.peek().at + HOP);
            for (Site site : sites) {
                next = Math.min(next, site.gateway.nextDueAt());
            }
            now = Math.max(now, next);
            while (!inFlight.isEmpty() && inFlight.peek().at + HOP <= now) {
                Sent sent = inFlight.remove();
                hosts.get(sent.to).accept(sent);
            }
            sites.stream().filter(site -> site.gateway.nextDueAt() <= now).forEach(site -> site.gateway.advance(now));
            addresses.keySet().forEach(player -> player.advance(now));
        }
    }

    void settle() {
        advance(millis(200));
    }

    private InetSocketAddress freshAddress() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), 10_000 + hosts.size());
    }

    private DatagramSink sinkAt(Supplier<InetSocketAddress> from) {
        return (to, datagram, length, load) -> {
            Sent sent = new Sent(now, from.get(), to, ByteString.copyFrom(datagram, 0, length), load.updates());
            log.add(sent);
            if (!loses.test(sent)) {
                inFlight.add(sent);
            }
        };
    }
}

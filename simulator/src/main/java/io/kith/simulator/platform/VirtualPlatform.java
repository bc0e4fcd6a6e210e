package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.gateway.fanout.Counters;
import io.kith.gateway.fanout.Gateway;
import io.kith.ledger.crediting.MemoryLedger;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.Circle;
import io.kith.protocol.rpc.CircleQuery;
import io.kith.protocol.rpc.Circles;
import io.kith.protocol.rpc.Closenesses;
import io.kith.protocol.rpc.GatewayTotal;
import io.kith.protocol.rpc.GatewayUsage;
import io.kith.protocol.rpc.Receipts;
import io.kith.protocol.rpc.Submitted;
import io.kith.protocol.rpc.Terms;
import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.rpc.TokenClaims;
import io.kith.protocol.ticket.Notary;
import io.kith.protocol.ticket.RefusedException;
import io.kith.simulator.network.Families;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Network;
import io.kith.simulator.network.Scheduler;
import io.kith.tracker.core.CircleQuestion;
import io.kith.tracker.core.TrackerCore;
import io.kith.tracker.core.TrackerOptions;
import io.kith.tracker.core.WorldSpec;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The four services, at one site, serving one world. */
public final class VirtualPlatform {
    public static final int SERVICES_SITE = -1;

    private static final long TRACKER_TICK_NANOS = millis(50);

    /** Any date will do, so long as it takes as many bytes on the wire as today's. */
    private static final Instant EPOCH = Instant.parse("2025-01-01T00:00:00Z");

    private final Network network;
    private final TrackerOptions options;
    private final Suite suite;
    private final Friends friends;
    private final Map<String, Terms> terms = new HashMap<>();
    private final Meter meter;
    private final SplittableRandom random;
    private final Notary notary = new Notary(List.of("a simulation's key, which guards nothing"));
    private final InstantSource calendar;
    private final MemoryLedger ledger = new MemoryLedger();
    private final VirtualGateway gateway;
    private final Host services;
    private WorldSpec world;
    private Host trackerHost;
    private TrackerCore tracker;
    private boolean recordsDown;

    public VirtualPlatform(
            Network network,
            WorldSpec world,
            TrackerOptions options,
            Suite suite,
            Friends friends,
            Meter meter,
            SplittableRandom random) {
        this.network = network;
        this.world = world;
        this.options = options;
        this.suite = suite;
        this.friends = friends;
        this.meter = meter;
        this.random = random;
        this.calendar = () -> EPOCH.plusNanos(network.clock().now());
        this.services = network.addHost(SERVICES_SITE, Host.UNLIMITED);
        this.gateway = new VirtualGateway(network, suite, random.split(), meter, this::exchangeWithLedger);
        startTracker();
    }

    private void startTracker() {
        Scheduler clock = network.clock();
        Host host = network.addHost(SERVICES_SITE, Host.UNLIMITED);
        TrackerCore started = new TrackerCore(
                options, suite, notary, calendar, random.split(), question -> clock.after(0, () -> answer(question)));
        started.putWorld(world, clock.now());
        trackerHost = host;
        tracker = started;
        gateway.connect(started);
        clock.every(TRACKER_TICK_NANOS, () -> {
            if (!host.isDown()) {
                started.tick(clock.now());
            }
            return !host.isDown();
        });
    }

    /** Replaces the tracker with one that knows only the world. Agents must be told to reconnect. */
    public void restartTracker() {
        trackerHost.powerOff();
        startTracker();
    }

    /** Replaces the world's spec, as its backend would. */
    public void putWorld(WorldSpec spec) {
        world = spec;
        tracker.putWorld(spec, network.clock().now());
    }

    /** What the player's next ticket will say. */
    public void setTerms(String player, Terms its) {
        terms.put(player, its);
    }

    public WorldSpec world() {
        return world;
    }

    /** Gives the gateway an IPv6 address beside its first. Call before anyone joins. */
    public void addIpv6() {
        gateway.host().speak(Families.BOTH);
        gateway.connect(tracker);
    }

    /** Gives the gateway a name, which alone leads to its IPv6 address, as behind NAT64. Call before anyone joins. */
    public void nameGateway(String hostAndPort) {
        gateway.setName(hostAndPort);
        gateway.connect(tracker);
        gateway.host().speak(Families.BOTH);
    }

    /** While they are down, every call to the ledger and the social graph fails. */
    public void setRecordsDown(boolean down) {
        recordsDown = down;
    }

    public MemoryLedger ledger() {
        return ledger;
    }

    public Counters.OfWorld gatewayCounters() {
        return gateway.counters().worlds().getOrDefault(world.name(), Counters.OfWorld.NONE);
    }

    public Host gatewayHost() {
        return gateway.host();
    }

    public Network network() {
        return network;
    }

    VirtualGateway gateway() {
        return gateway;
    }

    Meter meter() {
        return meter;
    }

    /** The tracker that is running now. */
    public TrackerCore tracker() {
        return tracker;
    }

    Host trackerHost() {
        return trackerHost;
    }

    Host servicesHost() {
        return services;
    }

    String ticket(String player) {
        long now = calendar.millis();
        TicketClaims.Builder claims = TicketClaims.newBuilder();
        if (terms.containsKey(player)) {
            claims.setTerms(terms.get(player));
        }
        return notary.ticket(claims.setWorld(world.name())
                .setPlayer(player)
                .setIssuedAtMillis(now)
                .setExpiresAtMillis(now + 60_000)
                .addTrackers(options.ledger())
                .build());
    }

    /** The ledger's and the social graph's side of a call. Null if it fails. */
    <A> @Nullable A serve(String token, Function<TokenClaims, A> call) {
        try {
            return recordsDown ? null : call.apply(notary.checkToken(token, calendar.instant()));
        } catch (RefusedException refused) {
            return null;
        }
    }

    Submitted submit(TokenClaims caller, Receipts receipts) {
        ledger.submit(caller, receipts, calendar.millis());
        return Submitted.getDefaultInstance();
    }

    Closenesses closeness(TokenClaims caller, Acquaintances others) {
        Closenesses.Builder answer = Closenesses.newBuilder();
        others.getPlayersList()
                .forEach(
                        other -> answer.addCloseness((float) friends.closeness(caller.getPlayer(), other.getPlayer())));
        return answer.build();
    }

    private void answer(CircleQuestion question) {
        if (recordsDown) {
            return;
        }
        Circles.Builder answer = Circles.newBuilder();
        for (CircleQuery query : question.request().getQueriesList()) {
            List<String> blocked = friends.blockedBy(query.getPlayer());
            long version =
                    1 + Integer.toUnsignedLong(blocked.hashCode() - List.of().hashCode());
            boolean unchanged = query.hasKnownVersion() && query.getKnownVersion() == version;
            Circle.Builder circle =
                    answer.addCirclesBuilder().setVersion(version).setUnchanged(unchanged);
            if (!unchanged) {
                circle.addAllBlocked(blocked);
            }
            if (query.getWithFriends() && !unchanged) {
                circle.addAllFriends(friends.of(query.getPlayer()));
            }
        }
        tracker.circles(question, answer.build(), network.clock().now());
    }

    private void exchangeWithLedger(Gateway gateway) {
        if (recordsDown) {
            return;
        }
        for (GatewayTotal total : gateway.takeUsage()) {
            ledger.reportGatewayUsage(
                    GatewayUsage.newBuilder()
                            .setRun(gateway.publicKey())
                            .addTotals(total)
                            .build(),
                    calendar.millis());
        }
        Map<String, Double> priorities = new HashMap<>();
        gateway.playersToRank()
                .forEach(player -> priorities.put(player, ledger.balance(player).priority()));
        gateway.rank(priorities);
    }
}

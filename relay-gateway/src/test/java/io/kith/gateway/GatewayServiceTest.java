package io.kith.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import io.kith.protocol.Endpoints;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.rpc.WorldRules;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import io.kith.service.testing.Rest;
import io.kith.service.testing.TestService;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The service from start to stop, over real UDP and gRPC. One test, because starting it takes seconds. */
class GatewayServiceTest {
    private static final WorldRules RULES = WorldRules.newBuilder()
            .setWorld("arena")
            .setBudgetBytesPerSecond(1_000_000)
            .addChannels(ChannelSpec.newBuilder().setMaxBytesPerSecond(20_000))
            .build();

    @AutoClose
    private final ScriptedServices owner = new ScriptedServices();

    @AutoClose
    private final ScriptedServices otherReplica = new ScriptedServices();

    @AutoClose
    private final DatagramChannel socket =
            DatagramChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

    @AutoClose
    private final TestService service = TestService.start(
            GatewayApplication.SERVICE,
            Map.of(
                    "kith.gateway.port",
                    0,
                    "kith.gateway.ledger-interval",
                    "200ms",
                    "kith.tracker.target",
                    owner.target() + "," + otherReplica.target(),
                    "kith.ledger.target",
                    owner.target()));

    private final Rest rest = service.rest();
    private final TestPlayer alice = new TestPlayer(1, "alice", new SecureRandom(), this::send);
    private final TestPlayer bob = new TestPlayer(2, "bob", new SecureRandom(), this::send);
    private final long startedAt = System.nanoTime();

    GatewayServiceTest() throws IOException {
        socket.configureBlocking(false);
    }

    @Test
    void servesPlayersThroughOutagesAndDrainsBeforeItStops() {
        InetSocketAddress gateway = registersWithEveryReplicaAndIsReadyOnceOneAnswers();
        seatsPlayers(gateway);
        carriesAnUpdate(1);
        countsWhatItSendsAndDrops(gateway);
        keepsUsageUntilTheLedgerIsBack();
        reconnectsToATrackerWithoutLosingItsPlayers();
        drainsAndMakesALastReport();
    }

    private InetSocketAddress registersWithEveryReplicaAndIsReadyOnceOneAnswers() {
        until(() -> !owner.registrations().isEmpty()
                && !otherReplica.registrations().isEmpty());
        assertThat(otherReplica.registrations()).isEqualTo(owner.registrations());
        assertThat(rest.get("/actuator/health/readiness").status()).isEqualTo(503);
        assertThat(rest.get("/actuator/health/liveness").status()).isEqualTo(200);
        owner.tell(ToGateway.newBuilder());
        until(() -> rest.get("/actuator/health/readiness").status() == 200);
        return Endpoints.address(owner.registrations().get(0).getAddresses(0));
    }

    private void seatsPlayers(InetSocketAddress gateway) {
        owner.tell(ToGateway.newBuilder()
                .addWorlds(RULES)
                .addAdmits(alice.admit("arena"))
                .addAdmits(bob.admit("arena")));
        until(() -> owner.reported(FromGateway::getAdmittedList).size() == 2);
        for (TestPlayer player : List.of(alice, bob)) {
            ByteString salt = owner.reported(FromGateway::getAdmittedList)
                    .get(player.member - 1)
                    .getSalt();
            player.meet(owner.registrations().get(0).getPublicKey(), salt, gateway, now());
        }
        until(() -> owner.reported(FromGateway::getLocatedList).size() == 2);
        assertThat(owner.reported(FromGateway::getLocatedList))
                .allMatch(located ->
                        located.getAddress().getPort() == socket.socket().getLocalPort());
        assertThat(otherReplica.reported(FromGateway::getLocatedList)).isEmpty();
        alice.route(0, List.of(bob.member), now());
    }

    private void carriesAnUpdate(int nth) {
        SealedUpdate update = alice.publish(0, 100, now());
        until(() -> bob.updates.size() == nth);
        assertThat(bob.updates).endsWith(new Frame.Forwarded(alice.member, update));
    }

    private void countsWhatItSendsAndDrops(InetSocketAddress gateway) {
        send(gateway, new byte[5], 5, DatagramSink.Load.CONTROL);
        send(gateway, new byte[3000], 3000, DatagramSink.Load.CONTROL);
        until(() -> metrics().contains("kith_datagrams_dropped_total{reason=\"too_long\",service=\"gateway\"} 1"));
        assertThat(metrics())
                .contains(
                        "kith_datagrams_dropped_total{reason=\"too_short\",service=\"gateway\"} 1",
                        "kith_gateway_copies_total{service=\"gateway\",world=\"arena\"} 1",
                        "kith_gateway_sent_bytes_total{service=\"gateway\",world=\"arena\"}",
                        "kith_gateway_players{service=\"gateway\",world=\"arena\"} 2",
                        "kith_gateway_trackers{service=\"gateway\"} 1")
                .doesNotContain("alice");
    }

    private void keepsUsageUntilTheLedgerIsBack() {
        until(() -> owner.usage.equals(Map.of("alice", 100L)) && owner.ranked.equals(Set.of("alice")));
        owner.ledgerIsDown = true;
        carriesAnUpdate(2);
        until(() -> owner.refusedReports.get() > 0);
        owner.ledgerIsDown = false;
        until(() -> owner.usage.equals(Map.of("alice", 200L)));
    }

    private void reconnectsToATrackerWithoutLosingItsPlayers() {
        int before = owner.registrations().size();
        owner.hangUp();
        carriesAnUpdate(3);
        until(() -> owner.registrations().size() > before);
        assertThat(rest.get("/actuator/health/readiness").status()).isEqualTo(200);
        owner.tell(ToGateway.newBuilder()
                .addWorlds(RULES)
                .addAdmits(bob.admit("arena").toBuilder()
                        .setHeldSalt(bob.connection().salt())));
        until(() -> owner.reported(FromGateway::getLocatedList).size() == 3);
    }

    private void drainsAndMakesALastReport() {
        CompletableFuture<Void> stopped = CompletableFuture.runAsync(service::close);
        until(() -> Stream.of(owner, otherReplica)
                .allMatch(tracker -> tracker.reports.stream()
                        .anyMatch(report -> report.getStatus().getDraining())));
        carriesAnUpdate(4);
        assertThat(stopped).isNotDone();
        owner.tell(ToGateway.newBuilder()
                .addReleases(alice.admit("arena").getSeat())
                .addReleases(bob.admit("arena").getSeat()));
        until(stopped::isDone);
        assertThat(owner.usage).isEqualTo(Map.of("alice", 400L));
    }

    private String metrics() {
        return rest.get("/actuator/prometheus").body();
    }

    /** Runs the players meanwhile. They share a socket, which a gateway must not mind. */
    private void until(BooleanSupplier condition) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(15))
                .until(() -> {
                    ByteBuffer in = ByteBuffer.allocate(Limits.DATAGRAM_BYTES);
                    for (var from = socket.receive(in); from != null; from = socket.receive(in.clear())) {
                        for (TestPlayer player : List.of(alice, bob)) {
                            player.receive(Arrays.copyOf(in.array(), in.position()), (InetSocketAddress) from, now());
                        }
                    }
                    List.of(alice, bob).forEach(player -> player.advance(now()));
                    return condition.getAsBoolean();
                });
    }

    private void send(InetSocketAddress to, byte[] datagram, int length, DatagramSink.Load unused) {
        try {
            socket.send(ByteBuffer.wrap(datagram, 0, length), to);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long now() {
        return System.nanoTime() - startedAt;
    }
}

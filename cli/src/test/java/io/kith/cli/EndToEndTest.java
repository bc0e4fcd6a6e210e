package io.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.kith.agent.JoinException;
import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Peer;
import io.kith.cli.crowd.Backend;
import io.kith.cli.demo.Demo;
import io.kith.cli.demo.DemoResult;
import io.kith.cli.manual.Manual;
import io.kith.cli.platform.Endpoints;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.ticket.Tickets;
import io.kith.simulator.workload.Uplinks;
import io.kith.simulator.workload.Workload;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One life of a data folder: it serves in the clear, is killed, comes back with TLS, and is stopped. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(300)
class EndToEndTest {
    private static final String ARENA = "/v1/worlds/arena";

    private static Path folder;
    private static UpProcess up;

    @BeforeAll
    static void start(@TempDir Path scratch) throws Exception {
        folder = scratch.resolve("kith's $data");
        up = UpProcess.start(folder);
        up.ask("PUT", tracker(ARENA), "{\"aoeRadius\": 20, \"addressSharing\": \"anyone\"}");
    }

    @AfterAll
    static void stop() throws InterruptedException {
        up.process().destroy();
        up.process().waitFor();
    }

    @Test
    @Order(1)
    void playersRelayForEachOtherAndTheLedgerCreditsIt() throws Exception {
        // All are in range of all. Seven copies are too many for 512 kbit/s, and the fast uplinks have room.
        Workload workload = Workload.builder()
                .crowdSize(8)
                .radius(500)
                .uplinks(Uplinks.parse("512:1,4000:1"))
                .durationSeconds(6)
                .build();
        DemoResult result =
                new Demo(up.backend(), new PrintWriter(Writer.nullWriter())).play(workload, Sharing.SHARING_ANYONE);
        JsonNode json = result.json();
        StringWriter text = new StringWriter();
        result.print(new PrintWriter(text));

        assertThat(json.get("owedCopies").asLong() + 7 * result.skippedUpdates())
                .isBetween(2700L, 3400L);
        assertThat(json.get("deliveredShare").asDouble()).as(text.toString()).isGreaterThan(0.9);
        assertThat(result.relayedBytes()).isPositive();
        assertThat(json.get("ledgerBytes").asLong()).isCloseTo(result.relayedBytes(), withinPercentage(1));
        assertThat(json.get("agentsOverUplink").asInt()).isZero();
        assertThat(text.toString())
                .contains("Relayed by players", result.lenders().get(0).player());
    }

    @Test
    @Order(2)
    void aTicketOpensNoBackendCallAndTheReadOnlyKeyChangesNothing() throws Exception {
        String ticket = up.backend().ticket("arena", "alice");
        String readOnly = up.endpoints().readOnlyKey();
        for (URI uri : List.of(tracker(ARENA), social("/v1/players/alice/friends"), ledger("/v1/accounts/alice"))) {
            assertThat(up.call(ticket, "GET", uri, "").statusCode()).isEqualTo(401);
            assertThat(up.call(readOnly, "GET", uri, "").statusCode()).isEqualTo(200);
        }
        assertThat(up.call(readOnly, "DELETE", tracker(ARENA), "").statusCode()).isEqualTo(403);
    }

    @Test
    @Order(2)
    void theConsoleReadsTheLedgerAndTheSocialGraphThroughTheTracker() throws Exception {
        for (String pair : List.of("ann/friends/ben", "ann/friends/cy", "ben/friends/cy")) {
            up.call(up.endpoints().apiKey(), "PUT", social("/v1/players/" + pair), "");
        }
        assertConsoleAgreesWithTheServices();
    }

    @Test
    @Order(2)
    void thirtyAgentsEachGetEveryEventExactlyOnce() throws Exception {
        ThirtyAgents.exchangeEvents(up);
    }

    @Test
    @Order(2)
    void voiceReachesOnlyItsAudienceAndNobodyOnceTheBackendSilencesIt() throws Exception {
        VoiceChat.play(up);
    }

    @Test
    @Order(2)
    void theManualsFirstProgramExchangesUpdates(@TempDir Path scratch) throws Exception {
        Manual.playTheFirstProgram(
                scratch, up.backend().ticket("arena", "alice"), up.backend().ticket("arena", "bob"));
    }

    private static void assertConsoleAgreesWithTheServices() throws Exception {
        JsonNode leaders = up.ask("GET", ledger("/v1/leaderboard"), "").get("items");
        assertThat(leaders).isNotEmpty();
        assertThat(up.ask("GET", tracker("/v1/console/leaderboard"), "").findValuesAsString("player"))
                .isEqualTo(leaders.findValuesAsString("player"));
        JsonNode first = leaders.get(0);
        String account = "/v1/console/account?player=" + first.get("player").asString();
        assertThat(up.ask("GET", tracker(account), "").get("scr")).isEqualTo(first.get("scr"));
        assertThat(up.ask("GET", tracker("/v1/console/closest-friends?player=ann"), ""))
                .hasSize(2)
                .isEqualTo(up.ask("GET", social("/v1/players/ann/closest-friends"), "")
                        .get("items"));
    }

    @Test
    @Order(3)
    void joiningSaysWhenATicketIsMalformedOrExpired() throws Exception {
        String brief = up.ask("POST", tracker(ARENA + "/tickets"), "{\"player\": \"bob\", \"ttlSeconds\": 1}")
                .get("ticket")
                .asString();
        long expiry = Tickets.read(brief).getExpiresAtMillis();
        await(() -> System.currentTimeMillis() > expiry);

        assertRefused(brief.substring(0, brief.length() / 2), JoinException.Reason.MALFORMED);
        assertRefused(brief, JoinException.Reason.EXPIRED);
    }

    @Test
    @Order(4)
    void theFolderIsPrivateAndASecondUpIsRefused() throws Exception {
        Invocation second = Invocation.of("up", "--data", folder.toString(), "--port", "0");

        assertThat(second.status()).isEqualTo(2);
        assertThat(second.err()).contains("in use by another kith up");
        for (Path file : List.of(Endpoints.file(folder), folder.resolve("secrets/signing-keys"))) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    @Order(5)
    void whatWasAcknowledgedSurvivesAKill() throws Exception {
        String apiKey = up.endpoints().apiKey();
        String ticket = up.backend().ticket("arena", "alice");
        List<Backend.Lender> lenders = up.backend().lenders();
        up.ask("PUT", social("/v1/players/alice/friends/bob"), "");
        up.ask(
                "POST",
                ledger("/v1/contributions"),
                "[{\"id\": \"1\", \"relay\": \"alice\", \"source\": \"bob\", \"bytes\": 700}]");
        up.process().destroyForcibly().waitFor();
        assertRefused(ticket, JoinException.Reason.UNREACHABLE);

        up = UpProcess.start(folder, "--public-address", "127.0.0.1");

        assertThat(up.endpoints().apiKey()).isEqualTo(apiKey);
        assertThat(up.ask("GET", tracker(ARENA), "").toString()).contains("state");
        assertThat(up.ask("GET", social("/v1/players/bob/friends"), "").toString())
                .contains("alice");
        assertThat(up.ask("GET", ledger("/v1/accounts/bob"), "")
                        .get("takenBytes")
                        .asLong())
                .isEqualTo(700);
        assertThat(up.backend().lenders()).containsAll(lenders);
    }

    @Test
    @Order(6)
    void aPublicPlatformIsJoinedOverTlsWithThePinInTheTicket() throws Exception {
        String ticket = up.backend().ticket("arena", "alice");

        assertThat(up.endpoints().tracker()).hasScheme("https");
        assertThat(Tickets.read(ticket).getTrackers(0).getPinsCount()).isOne();
        try (Peer peer = Kith.join(ticket)) {
            assertThat(peer.channels()).containsExactly("state");
        }
        assertConsoleAgreesWithTheServices();
    }

    @Test
    @Order(7)
    void oldKeysWorkAfterRotationAndUntilTheyAreRetired() throws Exception {
        String oldKey = up.endpoints().apiKey();
        String oldTicket = up.backend().ticket("arena", "alice");
        keys("rotate");
        await(() -> !Endpoints.read(folder).apiKey().equals(oldKey));
        up = new UpProcess(up.process(), Endpoints.read(folder), up.http());
        String newTicket = up.backend().ticket("arena", "alice");

        assertThat(up.call(oldKey, "GET", tracker(ARENA), "").statusCode()).isEqualTo(200);
        Kith.join(oldTicket).close();

        keys("retire");
        await(() -> up.call(oldKey, "GET", tracker(ARENA), "").statusCode() == 401);
        await(() -> isRefused(oldTicket));
        assertThat(isRefused(newTicket)).isFalse();
    }

    @Test
    @Order(8)
    void sigtermStopsEverythingCleanly() throws Exception {
        up.process().destroy();

        assertThat(up.process().waitFor()).isZero();
        assertThat(Endpoints.file(folder)).doesNotExist();
        assertThat(folder.resolve("postgres/postmaster.pid")).doesNotExist();
    }

    private static void keys(String step) {
        for (String kind : List.of("signing", "api")) {
            assertThat(Invocation.of("keys", step, kind, "--data", folder.toString())
                            .status())
                    .isZero();
        }
    }

    private static boolean isRefused(String ticket) {
        try {
            Kith.join(ticket).close();
            return false;
        } catch (JoinException e) {
            return e.reason() == JoinException.Reason.REFUSED;
        }
    }

    private static void assertRefused(String ticket, JoinException.Reason reason) {
        Duration patience = Duration.ofSeconds(reason == JoinException.Reason.UNREACHABLE ? 1 : 30);
        assertThatExceptionOfType(JoinException.class)
                .isThrownBy(() -> Kith.join(ticket, JoinOptions.defaults().withTimeout(patience)))
                .extracting(JoinException::reason)
                .isEqualTo(reason);
    }

    /** The class's timeout ends a wait that is in vain. */
    private static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(200);
        }
    }

    private static URI tracker(String path) {
        return up.endpoints().tracker().resolve(path);
    }

    private static URI social(String path) {
        return up.endpoints().socialGraph().resolve(path);
    }

    private static URI ledger(String path) {
        return up.endpoints().ledger().resolve(path);
    }
}

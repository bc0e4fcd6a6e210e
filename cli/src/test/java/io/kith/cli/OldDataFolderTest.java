package io.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kith.agent.JoinException;
import io.kith.agent.Kith;
import io.kith.agent.Peer;
import io.kith.cli.platform.KeptFolder;
import io.kith.cli.platform.Platform;
import io.kith.protocol.ticket.Notary;
import io.kith.protocol.ticket.Tickets;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Today's code opens what version 0.1.0 wrote. The fixture is never made again: a change must migrate it. */
@Timeout(300)
class OldDataFolderTest {
    private static final Path FIXTURE = Path.of("src/test/data-folders/0.1.0");

    private static Path folder;
    private static long beforeEjectionMillis;
    private static UpProcess up;

    @BeforeAll
    static void start(@TempDir Path scratch) throws Exception {
        folder = scratch.resolve("data");
        beforeEjectionMillis = System.currentTimeMillis();
        KeptFolder.restore(FIXTURE, folder);
        up = UpProcess.start(folder, "--public-address", "127.0.0.1");
    }

    @AfterAll
    static void stop() throws InterruptedException {
        up.process().destroy();
        up.process().waitFor();
    }

    @Test
    void everyCallIsAnsweredAsItWasThen() throws Exception {
        JsonNode services = JsonMapper.shared().valueToTree(up.endpoints());
        List<String> calls = Files.readAllLines(FIXTURE.resolve("answers.jsonl"));

        assertThat(calls).isNotEmpty();
        for (String line : calls) {
            JsonNode call = JsonMapper.shared().readTree(line);
            URI uri = URI.create(services.get(call.get("service").asString()).asString())
                    .resolve(call.get("path").asString());
            String body = call.hasNonNull("body") ? call.get("body").toString() : "";
            assertHolds(uri.getPath(), up.ask(call.get("method").asString(), uri, body), call.get("answer"));
        }
    }

    @Test
    void theKeysAndTheCertificateAreStillInUse() throws IOException {
        assertThat(secret("api-keys")).containsExactly(up.endpoints().apiKey());
        assertThat(secret("read-only-keys")).containsExactly(up.endpoints().readOnlyKey());
        assumeTrue(Instant.now().isBefore(Instant.parse("2036-12-01T00:00:00Z")), "The certificate has expired");
        assertThat(Platform.certificateFile(folder)).hasSameTextualContentAs(Platform.certificateFile(FIXTURE));
    }

    @Test
    void anOldTicketAdmitsAnyoneButThePlayerWhoWasEjected() throws Exception {
        String revoked = oldTicket("ejected");

        try (Peer peer = Kith.join(oldTicket("alice"))) {
            assertThat(peer.channels()).containsExactlyInAnyOrder("state", "voice");
        }
        assertThatExceptionOfType(JoinException.class)
                .isThrownBy(() -> Kith.join(revoked))
                .extracting(JoinException::reason)
                .isEqualTo(JoinException.Reason.EJECTED);
    }

    /** A later version may add fields. */
    private static void assertHolds(String where, JsonNode actual, JsonNode expected) {
        if (expected.isObject()) {
            expected.forEachEntry((name, value) -> assertHolds(where + " ." + name, actual.path(name), value));
        } else if (expected.isArray() && actual.isArray() && actual.size() == expected.size()) {
            for (int i = 0; i < expected.size(); i++) {
                assertHolds(where + " [" + i + "]", actual.get(i), expected.get(i));
            }
        } else {
            assertThat(actual.toString()).as(where).isEqualTo(expected.toString());
        }
    }

    private static String oldTicket(String player) throws Exception {
        return new Notary(secret("signing-keys"))
                .ticket(Tickets.read(up.backend().ticket("arena", player)).toBuilder()
                        .setIssuedAtMillis(beforeEjectionMillis)
                        .build());
    }

    private static List<String> secret(String name) throws IOException {
        return Files.readAllLines(FIXTURE.resolve("secrets").resolve(name));
    }
}

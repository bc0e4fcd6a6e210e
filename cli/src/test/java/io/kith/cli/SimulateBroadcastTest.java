package io.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SimulateBroadcastTest {
    @Test
    void floodingATriangleCostsFourCopiesForEachEvent() {
        JsonNode json = JsonMapper.shared()
                .readTree(
                        run("--players 3 --protocol flood --duration 1 --json").out());

        assertThat(json.get("coverage").asDouble()).isOne();
        assertThat(json.get("payloadCopiesPerPlayer").asDouble()).isEqualTo(4.0 / 3);
        assertThat(json.get("bytesPerPlayer").asDouble()).isGreaterThan(200 * 4.0 / 3);
        assertThat(json.get("meanHops").asDouble()).isOne();
        assertThat(json.get("maxLinks").asInt()).isEqualTo(2);
        assertThat(json.get("gatewayShare").asDouble()).isZero();
    }

    @Test
    void thePageHasFourPlotsAtEachOfThreeProbabilities(@TempDir Path folder) throws IOException {
        Path page = folder.resolve("gossip.html");

        Invocation run = Invocation.of(
                "simulate", "broadcast", "--players", "10", "--duration", "1", "--figures", page.toString());

        assertThat(run.out()).contains("10 events for 10 living players", "100.000%");
        assertThat(Files.readString(page).split("<svg", -1)).hasSize(1 + 4 * 3);
    }

    @ParameterizedTest
    @CsvSource({
        "--players 1,--players is 2 to",
        "--protocol rumour,fixed-fanout",
        "--crash 2,--crash is 0 to 1",
        "--event-bytes 769,768",
        "--probability 0.5,--probability goes with"
    })
    void badOptionsAreRefusedByName(String options, String message) {
        Invocation run = run(options);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message).hasLineCount(1);
    }

    private static Invocation run(String options) {
        return Invocation.of(("simulate broadcast " + options).split(" "));
    }
}

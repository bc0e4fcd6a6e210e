package io.kith.cli;

import static io.kith.cli.runs.FiguresOutput.JSON;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SimulateTest {
    private record Result(int status, String out, String err) {}

    @Test
    void theSameSeedPrintsTheSame() {
        String options = "paper --players 20 --duration 5 --aoe 300 --loss 0.02 --free-riders 0.2 --seed ";

        Result first = simulate(options + 7);

        assertThat(first.out())
                .contains("20 players", "free riders")
                .isEqualTo(simulate(options + 7).out());
        assertThat(first.err()).contains("times real time");
    }

    @Test
    void aHostedRelayCarriesEveryCopyOfARecording(@TempDir Path folder) throws IOException {
        Result result = simulate("--aoe 5 --policy server-only --json --movement", pair(folder.resolve("pair.csv")));

        JsonNode json = JSON.readTree(result.out());
        // Two streams of 10 updates a second, owed for all but the first of 4 seconds.
        assertThat(json.get("owedCopies").asInt()).isEqualTo(60);
        assertThat(json.get("deliveredShare").asDouble()).isEqualTo(1);
        assertThat(json.get("gatewayShare").asDouble()).isGreaterThanOrEqualTo(1);
        assertThat(json.get("playersOverUplink").asInt()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    --loss 2                 | --loss is 0 to 1, not 2
                    --loss NaN               | --loss is 0 to 1, not NaN
                    --crash -0.1             | --crash is 0 to 1, not -0.1
                    --free-riders 20         | --free-riders is 0 to 1, not 20
                    --gateway-budget 0       | --gateway-budget is 1 to
                    -K 0                     | --candidates is 1 to 64, not 0
                    -L 65                    | --offers is 1 to 64, not 65
                    --slot 0                 | --slot is 0.2 to 60, not 0
                    --policy best            | no-relay
                    --assignment near        | whole-path
                    --rtt-unit s             | needs --rtt
                    --rtt missing.txt        | no such file
                    moon                     | The scenario is paper
                    paper --movement any.csv | cannot go with --movement
                    """)
    void aBadOptionGetsOneMessageAndNoRun(String options, String message) {
        assertRefused(simulate(options), message);
    }

    private static void assertRefused(Result result, String message) {
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).contains(message);
    }

    /** Two players who stand side by side for 4 seconds. */
    private static String pair(Path file) throws IOException {
        return Files.writeString(file, """
                        time,player,x,y
                        0,ann,0,0
                        2,ann,0,0
                        4,ann,0,0
                        0,bob,1,0
                        2,bob,1,0
                        4,bob,1,0
                        """).toString();
    }

    private static Result simulate(String options, String... more) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = KithCommand.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.concat(Stream.of(("simulate " + options).split(" ", -1)), Stream.of(more))
                        .toArray(String[]::new));
        return new Result(status, out.toString(), err.toString());
    }
}

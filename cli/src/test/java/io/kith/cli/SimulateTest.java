package io.kith.cli;

import static io.kith.cli.runs.FiguresOutput.JSON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SimulateTest {
    @Test
    void theSameSeedPrintsTheSame() {
        String options = "paper --players 20 --duration 5 --aoe 300 --loss 0.02 --free-riders 0.2 --seed ";

        Invocation first = simulate(options + 7);

        assertThat(first.out())
                .contains("20 players", "free riders")
                .isEqualTo(simulate(options + 7).out());
        assertThat(first.err()).contains("times real time");
    }

    @Test
    void aHostedRelayCarriesEveryCopyOfARecording(@TempDir Path folder) throws IOException {
        Invocation result =
                simulate("--aoe 5 --policy server-only --json --movement", pair(folder.resolve("pair.csv")));

        JsonNode json = JSON.readTree(result.out());
        // Two streams of 10 updates a second, owed for all but the first of 4 seconds.
        assertThat(json.get("owedCopies").asInt()).isEqualTo(60);
        assertThat(json.get("deliveredShare").asDouble()).isEqualTo(1);
        assertThat(json.get("gatewayShare").asDouble()).isGreaterThanOrEqualTo(1);
        assertThat(json.get("playersOverUplink").asInt()).isZero();
    }

    @Test
    void aReportPricesEveryPolicyAndShowsNamesAsText(@TempDir Path folder) throws IOException {
        Path page = folder.resolve("bill.html");
        String recording = pair(folder.resolve("a&amp;b %s.csv"));

        Invocation result =
                simulate("--aoe 5 --price-per-gb 2 --json --movement", recording, "--report", page.toString());

        JsonNode policies = JSON.readTree(result.out()).get("policies");
        JsonNode hosted = policies.get("server-only");
        assertThat(policies.propertyNames())
                .containsExactly("default", "published", "random", "no-relay", "server-only");
        // Eight player-seconds, at $2 for each GB.
        assertThat(hosted.get("costPerThousandPlayerHours").asDouble())
                .isCloseTo(hosted.get("serverBytes").asLong() * 2e-9 * 3_600_000 / 8, withinPercentage(0.001));
        assertThat(policies.get("default").get("serverBytes"))
                .as("a run beside others is the same as one alone")
                .isEqualTo(JSON.readTree(
                                simulate("--aoe 5 --json --movement", recording).out())
                        .get("serverBytes"));
        assertThat(Files.readString(page))
                .contains("<svg", "<dd>a&amp;amp;b %s.csv</dd>")
                .doesNotContain(folder.toString(), "NaN", "Infinity", "src=", "href=", "url(");
    }

    @Test
    void everyPolicyCarriesEachChannelOfASocialGame(@TempDir Path folder) throws IOException {
        Path page = folder.resolve("bill.html");

        Invocation result =
                simulate("--profile social --players 8 --aoe 900 --duration 8 --json --report", page.toString());

        JsonNode policies = JSON.readTree(result.out()).get("policies");
        assertThat(policies).hasSize(5).allSatisfy(run -> {
            assertThat(run.get("channels").propertyNames()).containsExactly("state", "voice", "party");
            assertThat(run.findValues("deliveredShare"))
                    .as("the whole and each channel, and the first packets of the whole and of each voice")
                    .hasSize(7)
                    .allMatch(share -> share.asDouble() == 1);
        });
        assertThat(policies.get("server-only").get("channels"))
                .allMatch(channel -> channel.get("gatewayShare").asDouble() >= 1);
        assertThat(Files.readString(page)).contains("The party channel").doesNotContain("NaN", "Infinity");
    }

    @Test
    void whereNobodyNeedsARelayTheFiguresTestNoClaimAboutLending(@TempDir Path folder) throws IOException {
        Path page = folder.resolve("paper.html");

        Invocation result = simulate("paper --players 3 --duration 3 --aoe 500 --json --figures", page.toString());

        assertThat(JSON.readTree(result.out())
                        .get("claims")
                        .valueStream()
                        .filter(claim -> claim.get("figure").asInt() <= 7))
                .hasSize(7)
                .allMatch(claim ->
                        claim.get("published").get("verdict").asString().equals("untested"));
        assertThat(Files.readString(page))
                .contains("Figure 2.", "Figure 9.", "one run of 3 s")
                .doesNotContain("NaN", "Infinity");
    }

    @Test
    void aRefusedCommandLeavesEveryFileAsItWas(@TempDir Path folder) throws IOException {
        String recording = pair(folder.resolve("pair.csv"));
        String before = Files.readString(Path.of(recording));

        assertRefused(simulate("--aoe 5 --movement", recording, "--report", recording), "the file of --movement");
        assertRefused(
                simulate(
                        "--price-per-gb -1 --report", folder.resolve("new.html").toString()),
                "0 to 1000");

        assertThat(Path.of(recording)).hasContent(before);
        assertThat(folder.resolve("new.html")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    --loss 2                 | --loss is 0 to 1, not 2
                    --loss NaN               | --loss is 0 to 1, not NaN
                    --crash -0.1             | --crash is 0 to 1, not -0.1
                    --free-riders 20         | --free-riders is 0 to 1, not 20
                    --symmetric-nat 2        | --symmetric-nat is 0 to 1, not 2
                    --profile chess          | SOCIAL
                    --droppers 2             | --droppers is 0 to 1, not 2
                    --droppers 1 --free-riders 0.1 | add up to 1 at most
                    --gateway-budget 0       | --gateway-budget is 1 to
                    -K 0                     | --candidates is 1 to 64, not 0
                    -L 65                    | --offers is 1 to 64, not 65
                    --slot 0                 | --slot is 0.2 to 60, not 0
                    --policy best            | no-relay
                    --assignment near        | whole-path
                    --rtt-unit s             | needs --rtt
                    --rtt missing.txt        | no such file
                    --report .               | it is a folder
                    --figures no/such/a.html | its folder does not exist
                    --price-per-gb 1         | needs --report
                    --report a --figures b   | one at a time
                    --loss 0.1 broadcast     | broadcast has options of its own
                    paper broadcast          | broadcast has options of its own
                    moon                     | The scenario is paper
                    paper --movement any.csv | cannot go with --movement
                    """)
    void aBadOptionGetsOneMessageAndNoRun(String options, String message) {
        assertRefused(simulate(options), message);
    }

    private static void assertRefused(Invocation result, String message) {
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

    private static Invocation simulate(String options, String... more) {
        return Invocation.of(Stream.concat(Stream.of(("simulate " + options).split(" ", -1)), Stream.of(more))
                .toArray(String[]::new));
    }
}

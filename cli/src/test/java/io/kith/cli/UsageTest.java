package io.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"demo", "simulate", "up", "keys"})
    void helpShowsExamples(String command) {
        Invocation help = Invocation.of(command, "--help");

        assertThat(help.status()).isZero();
        assertThat(help.out()).contains("Examples:\n  kith " + command);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    demo --seeds 1                                  | Did you mean --seed?
                    demo --duration 0                               | The duration is more than 0
                    demo --duration NaN                             | The duration is more than 0
                    demo --opt-out 20                               | is 0 to 1, not 20
                    demo --uplink fast                              | 'fast' is not an uplink
                    demo --address-sharing all                      | --address-sharing
                    demo --players 5000                             | at most 1000 agents
                    demo --movement ~/none.csv --aoe 5              | none.csv: there is no such file
                    demo --movement ~/match.csv                     | --movement needs --aoe
                    demo --movement ~/match.csv --aoe 5 --players 9 | cannot go with --movement
                    demo --friends ~/match.csv                      | match.csv: Line 1
                    up                                              | --data
                    up --data ~/match.csv                           | needs a folder
                    up --data ~/new --port 70000                    | --port is 1 to 64532
                    up --data ~/new --listen 127.0.0.1              | need --public-address
                    up --data ~/new --public-address localhost:80   | with no port
                    up --data ~/new --public-address localhost --tls-key ~/match.csv | go together
                    up --data ~/new --public-address localhost --tls-key ~/match.csv --tls-certificate ~/match.csv | with a certificate
                    keys rotate api --data ~/new                    | is not a data folder
                    """)
    void aMistakeGetsOneLineAndStatusTwoAndChangesNothing(String words, String message) throws IOException {
        Files.writeString(folder.resolve("match.csv"), "time,player,x,y\n0,a,0,0\n1,a,0,0\n");
        Invocation run = Invocation.of(Arrays.stream(words.split(" "))
                .map(word -> word.replace("~", folder.toString()))
                .toArray(String[]::new));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).hasLineCount(1).startsWith("kith: ").contains(message);
        assertThat(folder.resolve("new")).doesNotExist();
    }

    @Test
    void aPortThatIsTakenIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String port = Integer.toString(taken.getLocalPort());
            Invocation run = Invocation.of("up", "--data", folder.toString(), "--port", port);

            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).contains(port);
        }
    }
}

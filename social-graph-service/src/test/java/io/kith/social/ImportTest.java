package io.kith.social;

import static io.kith.social.Social.SERVICE;
import static io.kith.social.Social.befriend;
import static io.kith.social.Social.closeness;
import static io.kith.social.Social.friendsOf;
import static io.kith.social.Social.importing;
import static io.kith.social.Social.importingStar;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kith.service.testing.TestService;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ImportTest {
    @Test
    void countsOnlyFriendshipsThatAreNew() {
        befriend("imp", "jay").ok();
        String file = "jay,imp\nimp,\\N\n\\N,imp\n\"a,\"\"b\",imp\n";

        assertThat(importing(file).body()).isEqualTo("{\"added\":2}");
        assertThat(importing(file).body()).isEqualTo("{\"added\":0}");
        assertThat(importing("").body()).isEqualTo("{\"added\":0}");
        befriend("imp", "newer").ok();
        assertThat(friendsOf("imp")).containsExactly("\\N", "a,\"b", "jay", "newer");
    }

    @Test
    void aBadLineAtTheEndAddsNothing() {
        assertThat(importing("quin,rae\n".repeat(20_000) + "sol\n").problem(400))
                .startsWith("Line 20001 has 1 field");
        assertThat(friendsOf("quin")).isEmpty();
    }

    @Test
    void aListPastTheLimitAddsNothing() {
        assertThat(importingStar("idol", 10_001).problem(409)).startsWith("'idol' would be past the limit of 10000");
        assertThat(friendsOf("idol-0")).isEmpty();
    }

    @Test
    void aFileDeclaredPastTheLimitIsRefusedBeforeItIsSent() throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), SERVICE.running().httpPort())) {
            socket.getOutputStream()
                    .write(("POST /v1/friendships/import HTTP/1.0\r\nAuthorization: Bearer " + TestService.API_KEY
                                    + "\r\nContent-Type: text/csv\r\nContent-Length: 1073741825\r\n\r\n")
                            .getBytes(UTF_8));
            socket.shutdownOutput();
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains(" 413 ", "at most 1 GiB");
        }
    }

    /** SNAP's ego-Facebook graph (McAuley and Leskovec, 2012), against values that were computed independently. */
    @Test
    void theFacebookGraphHasItsKnownCloseness() throws IOException {
        Path file = Path.of("../../shared/data/friends-facebook.txt");
        assumeTrue(Files.exists(file), "The Facebook graph is not in ../shared/data");

        assertThat(importing(Files.readString(file)).ok().get("added").asLong()).isEqualTo(88_234);
        assertThat(closeness("0", "1")).isEqualTo(16.0 / 348);
        assertThat(closeness("373", "434")).isEqualTo(26.0 / 101);
        assertThat(closeness("1108", "1515")).isEqualTo(32.0 / 80);
    }
}

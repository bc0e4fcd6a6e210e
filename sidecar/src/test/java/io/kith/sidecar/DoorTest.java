package io.kith.sidecar;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DoorTest {
    @Test
    void onlyTheCallerWithTheSecretGetsInAndTheOthersHearNothing() throws IOException {
        Door door = new Door();
        try (Socket silent = call(door, "");
                Socket page = call(door, "POST / HTTP/1.1\r\nHost: 127.0.0.1");
                Socket almost = call(door, door.secret().substring(0, 31) + "x");
                Socket game = call(door, door.secret() + "!");
                Socket admitted = door.admit(Duration.ofSeconds(50))) {
            door.close();

            assertThat(admitted.getPort()).isEqualTo(game.getLocalPort());
            assertThat(admitted.getLocalAddress().isLoopbackAddress()).isTrue();
            assertThat(admitted.getInputStream().read()).isEqualTo('!');
            for (Socket stranger : new Socket[] {silent, page, almost}) {
                assertThat(stranger.getInputStream().read()).isEqualTo(-1);
            }
        }
    }

    @Test
    void itGivesUpOnAGameThatNeverComes() throws IOException {
        try (Door door = new Door()) {
            assertThatIOException().isThrownBy(() -> door.admit(Duration.ZERO)).withMessageContaining("No game");
        }
    }

    private static Socket call(Door door, String words) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), door.port());
        socket.getOutputStream().write(words.getBytes(US_ASCII));
        return socket;
    }
}

package io.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.Invite;
import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Room;
import io.kith.agent.RoomOptions;
import io.kith.agent.RoomRules;
import io.kith.cli.runs.FiguresOutput;
import io.kith.protocol.rpc.room.InviteBody;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RoomCommandsTest {
    private static final String KEY = "an-admission-key-for-this-test";

    @Test
    void simulatedRoomsGoRightAndRepeatExactly() {
        String[] command = {"simulate", "rooms", "--seeds", "4", "--json"};
        Invocation run = Invocation.of(command);
        JsonNode figures = FiguresOutput.JSON.readTree(run.out());

        assertThat(run.status()).isZero();
        assertThat(List.of("disagreements", "wrongExpulsions", "missedCheats"))
                .allSatisfy(fault -> assertThat(figures.get(fault).asInt()).isZero());
        assertThat(List.of("cheats", "migrations"))
                .allSatisfy(count -> assertThat(figures.get(count).asInt()).isPositive());
        assertThat(figures.at("/hostCrashRecoveryMs/p95").asDouble()).isBetween(1.0, 1500.0);
        assertThat(Invocation.of(command).out()).isEqualTo(run.out());
    }

    @Test
    void aGatewayRefusesToStartWithAShortKey(@TempDir Path folder) throws IOException {
        Invocation run = Invocation.of(
                "gateway",
                "--key-file",
                Files.writeString(folder.resolve("key"), "hunter2").toString());

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("24").doesNotContain("hunter2");
    }

    @Test
    @Timeout(90)
    void playersMeetAtKithGateway(@TempDir Path folder) throws Exception {
        Path key = Files.writeString(folder.resolve("key"), KEY + "\n");
        Process gateway = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        KithCommand.class.getName(),
                        "gateway",
                        "--port=0",
                        "--key-file=" + key)
                .redirectError(folder.resolve("log").toFile())
                .start();
        try (BufferedReader out = gateway.inputReader()) {
            int port = Integer.parseInt(out.readLine().replaceAll(".* port (\\d+) .*", "$1"));
            RoomOptions options =
                    RoomOptions.defaults().withAgent(JoinOptions.defaults().withTimeout(Duration.ofSeconds(30)));
            try (Room host = Kith.host(
                            options,
                            RoomRules.defaults()
                                    .withGateway(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), KEY));
                    Room guest = Kith.join(gatewayAlone(host.invite()), options)) {
                assertThat(host.saveSnapshot(new byte[] {7}).get()).isEqualTo(1);
                assertThat(guest.snapshot().orElseThrow().state()).containsExactly(7);
            }
            gateway.destroy();
            assertThat(gateway.waitFor()).isZero();
        } finally {
            gateway.destroyForcibly();
        }
    }

    private static Invite gatewayAlone(Invite invite) {
        InviteBody body = invite.body();
        return new Invite(body.toBuilder().clearDoors().build());
    }
}

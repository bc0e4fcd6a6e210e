package io.kith.sidecar;

import static io.kith.sidecar.TestGame.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class ConversationTest {
    private static final byte[] HELLO = {1, 2, 3};

    private final TestGame ann = new TestGame();

    ConversationTest() throws IOException {}

    @AfterEach
    void hangUp() throws IOException {
        ann.close();
    }

    @Test
    void twoGamesPlayInARoomUnderTheSameIds() throws Exception {
        try (TestGame bob = new TestGame()) {
            Map<String, Object> hosted = map(ann.call(
                    "host",
                    Map.of(
                            "nickname",
                            "Ann",
                            "askJoins",
                            true,
                            "kicks",
                            true,
                            "channels",
                            Map.of("chat", Map.of("maxKbps", 64)))));
            Object annId = hosted.get("player");
            long join = bob.ask("join", ann.call("invite"), Map.of("nickname", "Боб", "timeoutMs", 60_000));
            List<Object> request = ann.event("join_request");
            ann.call("answer", request.get(0), true);
            Object bobId = map(bob.result(join)).get("player");

            assertThat(hosted).containsEntry("channels", List.of("state", "chat"));
            assertThat(map(request.get(1))).containsEntry("player", bobId).containsEntry("nickname", "Боб");
            assertThat(bob.event("host_changed")).startsWith(annId);
            assertThat(bob.event("enter")).startsWith(annId).endsWith(hosted.get("name"));
            assertThat(ann.event("enter")).startsWith(bobId);

            while (!bob.hasHeard("update")) {
                ann.call("publish", "state", HELLO);
                bob.call("stats");
            }
            assertThat(bob.event("update")).startsWith(annId, "state", HELLO);

            byte[] largest = new byte[65_536];
            bob.call("send", annId, "chat", largest, "RELIABLE");
            assertThat(ann.event("message")).containsExactly(bobId, "chat", largest, "RELIABLE");

            bob.call("broadcast", HELLO);
            assertThat(ann.event("broadcast")).startsWith(bobId, HELLO);

            bob.call("complete", bob.call("begin", "trade", HELLO), new byte[] {9});
            assertThat(map(ann.event("completed").get(0)))
                    .containsEntry("player", bobId)
                    .containsEntry("outcome", new byte[] {9});

            assertThat(bob.failure("save_snapshot", HELLO)).startsWith("NOT_NOW");
            assertThat(ann.call("save_snapshot", HELLO)).isEqualTo(1L);
            assertThat(map(bob.call("snapshot"))).containsEntry("state", HELLO);

            ann.call("kick", bobId);
            assertThat(bob.event("end")).startsWith("EJECTED");
            assertThat(ann.event("parted")).containsExactly(bobId, "KICKED");
            assertThat(map(bob.call("host", Map.of()))).doesNotContainEntry("world", hosted.get("world"));
        }
    }

    @Test
    void anIdIsTheFirstEightBytesOfTheNamesSha256LessTheSign() throws IOException {
        // FIPS 180's digest of "abc" starts with ba 78 16 bf 8f 01 cf ea.
        long id = 0x6acf018fbf1678baL;

        assertThat(ann.failure("name", id)).startsWith("UNKNOWN_PLAYER");
        assertThat(ann.call("id", "abc")).isEqualTo(id);
        assertThat(ann.call("name", id)).isEqualTo("abc");
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                mistake("INVALID", "no command \"jump\"", "jump"),
                mistake("INVALID", "[x, y, z]", "move", 1, 2),
                mistake("INVALID", "[]", "leave", 1),
                mistake("NOT_NOW", "needs a join", "publish", "state", HELLO),
                mistake("INVALID", "ticket must be a text", "join", HELLO, Map.of()),
                mistake("MALFORMED", "ticket", "join", "nonsense", Map.of()),
                mistake("MALFORMED", "invite", "join", "kith-room.1.AA", Map.of()),
                mistake("INVALID", "[adressSharing]", "join", "t", Map.of("adressSharing", "NOBODY")),
                mistake("INVALID", "[ANYONE, FRIENDS, NOBODY]", "join", "t", Map.of("addressSharing", "none")),
                mistake("INVALID", "32 bits", "join", "t", Map.of("uplinkKbps", (1L << 32) + 512)),
                mistake("INVALID", "HOST:PORT", "host", Map.of("listen", "127.0.0.1")),
                mistake("INVALID", "admissionKey", "host", Map.of("gateway", "127.0.0.1:9")),
                mistake("INVALID", "128 characters", "id", "x".repeat(129)));
    }

    private static Arguments mistake(String reason, String words, String command, Object... arguments) {
        return Arguments.of(reason, words, command, arguments);
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsNamedAndTheConversationGoesOn(String reason, String words, String command, Object[] arguments)
            throws IOException {
        List<Object> failure = ann.failure(command, arguments);

        assertThat(failure).startsWith(reason);
        assertThat((String) failure.get(1)).contains(words);
        assertThat(ann.call("leave")).isNull();
    }

    @Test
    void aCommandWithNoNumberIsAnsweredOnlyIfItFails() throws IOException {
        ann.tell("id", 0, "abc");
        ann.tell("step_out", 0);

        assertThat(ann.answer(0)).startsWith("failed", 0L, "NOT_NOW");
    }

    @Test
    void aGameThatReadsNothingIsNeitherBlockedNorOwedEveryFailure() throws Exception {
        int told = 20_000;
        for (int i = 0; i < told; i++) {
            ann.tell("x".repeat(1000), 0);
        }
        ann.call("leave");

        int failures = 0;
        for (; ann.hasHeard("failed"); failures++) {
            ann.event("failed");
        }
        assertThat(failures).isBetween(1, told / 2);
    }

    @Test
    void aFrameOverTheLimitEndsTheConversation() throws Exception {
        ann.socket.getOutputStream().write(new byte[] {1, 0, 2, 0});

        assertThatException().isThrownBy(ann.served::get).withMessageContaining("at most 131072 bytes, not 131073");
    }

    @Test
    void theManualListsEveryCommandWithItsArguments() throws IOException {
        String manual = Files.readString(Path.of("../docs/sidecar.md"));

        for (Command command : Command.values()) {
            assertThat(manual)
                    .contains("`" + (command.word() + " " + String.join(" ", command.parameters)).strip() + "`");
        }
    }
}

package io.kith.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two players in a room on loopback, with no gateway and no figure for their uplinks. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MessagesOverSocketsTest {
    private final Room alice = Kith.host(RoomOptions.defaults());
    private final Room bob = Kith.join(alice.invite());

    @BeforeEach
    void meet() {
        waitUntil(() -> alice.members().size() == 2);
    }

    @AfterEach
    void leave() {
        bob.close();
        alice.close();
    }

    @Test
    void reliableMessagesWaitForAListenerAndComeWholeAndInOrder() throws InterruptedException {
        byte[] large = new byte[65_536];
        new Random(1).nextBytes(large);
        List<CompletableFuture<@Nullable Void>> outcomes = new ArrayList<>();
        for (byte[] payload : List.of(new byte[0], large, new byte[] {7})) {
            outcomes.add(alice.send(bob.player(), "state", payload, Delivery.RELIABLE));
        }
        waitUntil(() -> alice.stats().sentBytes() > 30_000);
        assertThat(outcomes).noneMatch(CompletableFuture::isDone);

        BlockingQueue<Message> got = new LinkedBlockingQueue<>();
        bob.onMessage(got::add);
        outcomes.forEach(CompletableFuture::join);
        assertThat(got).extracting(Message::payload).containsExactly(new byte[0], large, new byte[] {7});
        assertThat(got.take().from()).isEqualTo(alice.player());
    }

    @Test
    void eachFailureNamesItsCause() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> alice.send(bob.player(), "state", new byte[1025], Delivery.SEQUENCED))
                .withMessageContaining("1024");
        assertThat(failure(alice.send("nobody", "state", new byte[1], Delivery.UNRELIABLE)))
                .isEqualTo(SendException.Reason.UNKNOWN_PLAYER);

        var unanswered = alice.send(bob.player(), "state", new byte[1], Delivery.RELIABLE);
        alice.close();
        assertThat(failure(unanswered)).isIn(SendException.Reason.CLOSED, SendException.Reason.PLAYER_GONE);
        assertThat(failure(alice.send(bob.player(), "state", new byte[1], Delivery.RELIABLE)))
                .isEqualTo(SendException.Reason.CLOSED);
    }

    @Test
    void withNoGatewayTheUplinkIsMeasuredAgainstMembers() {
        waitUntil(() -> alice.stats().uplink().kbps() > 256);
    }

    private static SendException.Reason failure(CompletableFuture<@Nullable Void> outcome) {
        return outcome.handle((done, failure) -> ((SendException) failure).reason())
                .join();
    }

    private static void waitUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(Thread.interrupted()).as("timed out").isFalse();
            LockSupport.parkNanos(10_000_000);
        }
    }
}

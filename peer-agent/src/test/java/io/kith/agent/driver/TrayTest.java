package io.kith.agent.driver;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TrayTest {
    private final Tray tray = new Tray();

    @Test
    void aFullTrayRefusesUntilItIsEmptiedAndLosesNothing() {
        for (int i = 0; i < Tray.SLOTS; i++) {
            assertThat(tray.put(new byte[] {(byte) i}, i)).isTrue();
        }
        assertThat(tray.put(new byte[1], 0)).isFalse();

        List<Long> times = new ArrayList<>();
        tray.empty((payload, at) -> {
            assertThat(payload).containsExactly((byte) at);
            times.add(at);
        });

        assertThat(times).hasSize(Tray.SLOTS).isSorted();
        assertThat(tray.put(new byte[1], 0)).isTrue();
    }

    @Test
    void payloadsOfAnySizeCrossBetweenThreadsWholeAndInOrder() {
        int count = 5000;
        CompletableFuture<Void> game = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < count; i++) {
                while (!tray.put(payload(i), i)) {
                    Thread.onSpinWait();
                }
            }
        });

        List<byte[]> taken = new ArrayList<>();
        while (taken.size() < count && !game.isCompletedExceptionally()) {
            tray.empty((payload, at) -> taken.add(payload));
            Thread.onSpinWait();
        }

        game.join();
        for (int i = 0; i < count; i++) {
            assertThat(taken.get(i)).isEqualTo(payload(i));
        }
    }

    private static byte[] payload(int number) {
        byte[] payload = new byte[number * 37 % (Limits.UPDATE_BYTES + 1)];
        Arrays.fill(payload, (byte) number);
        return payload;
    }
}

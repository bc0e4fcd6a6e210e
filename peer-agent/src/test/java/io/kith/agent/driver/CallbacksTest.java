package io.kith.agent.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kith.agent.JoinOptions;
import io.kith.agent.Neighbour;
import io.kith.agent.Path;
import io.kith.agent.Update;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CallbacksTest {
    private final AtomicInteger overflows = new AtomicInteger();
    private final Callbacks polled = new Callbacks(JoinOptions.defaults().withPolling(), overflows::incrementAndGet);
    private final List<String> heard = new ArrayList<>();

    @Test
    void polledEventsWaitForTheGameAndKeepTheirOrder() {
        polled.enterListener = neighbour -> heard.add("enter");
        polled.updateListener = update -> heard.add("update " + update.sequence());
        polled.onEnter(new Neighbour("bob", "state"));
        polled.onUpdate(update(7));
        assertThat(heard).isEmpty();

        assertThat(polled.poll()).isEqualTo(2);
        assertThat(heard).containsExactly("enter", "update 7");
    }

    @Test
    void aGameThatFallsFarBehindLosesUpdatesAndStillHearsWhoLeft() {
        polled.leaveListener = neighbour -> heard.add(neighbour.player());
        IntStream.range(0, 10_000).forEach(i -> polled.onUpdate(update(i)));
        polled.onLeave(new Neighbour("bob", "state"));

        assertThat(polled.poll() + overflows.get()).isEqualTo(10_001);
        assertThat(overflows).hasValue(10_000 - 8192);
        assertThat(heard).containsExactly("bob");
    }

    @Test
    void aListenerThatThrowsLosesNoLaterEvent() {
        polled.updateListener = update -> heard.add("update " + 1 / update.sequence());
        polled.onUpdate(update(0));
        polled.onUpdate(update(1));

        assertThatThrownBy(polled::poll).isInstanceOf(ArithmeticException.class);
        polled.poll();

        assertThat(heard).containsExactly("update 1");
    }

    @Test
    void pollingWithoutHavingAskedForItSaysHow() {
        Callbacks pushed = new Callbacks(JoinOptions.defaults().withCallbacksOn(Runnable::run), () -> {});

        assertThatThrownBy(pushed::poll).hasMessageContaining("withPolling");
    }

    private static Update update(int sequence) {
        return new Update("bob", "state", new byte[0], sequence, 0, Path.DIRECT);
    }
}

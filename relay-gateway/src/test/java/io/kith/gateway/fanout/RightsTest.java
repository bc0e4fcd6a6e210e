package io.kith.gateway.fanout;

import static io.kith.gateway.fanout.Arena.STATE;
import static io.kith.gateway.fanout.Arena.VOICE;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.gateway.TestPlayer;
import io.kith.protocol.rpc.Rights;
import io.kith.protocol.rpc.SeatRights;
import io.kith.protocol.rpc.ToGateway;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RightsTest {
    private final Arena arena = new Arena();
    private final Arena.Site east = arena.site();
    private final Arena.Site west = arena.site();
    private final TestPlayer source = east.seat();
    private final TestPlayer near = east.seat();
    private final TestPlayer far = west.seat();

    @BeforeEach
    void route() {
        arena.place(source, east);
        arena.place(near, east);
        arena.place(far, west);
        arena.route(source, STATE, List.of(near, far));
        arena.route(source, VOICE, List.of(near, far));
        arena.settle();
    }

    @Test
    void aSeatThatMayNotPublishOnAChannelReachesNobodyOnIt() {
        grant(east, source, Rights.newBuilder().setMayNotPublish(1 << VOICE));
        publishBoth();

        assertThat(channels(near)).containsExactly(STATE);
        assertThat(channels(far)).containsExactly(STATE);
    }

    @Test
    void aSeatThatMayNotListenGetsNothingFromEitherGateway() {
        grant(east, near, Rights.newBuilder().setMayNotListen(1 << STATE));
        grant(west, far, Rights.newBuilder().setMayNotListen(1 << VOICE));
        publishBoth();

        assertThat(channels(near)).containsExactly(VOICE);
        assertThat(channels(far)).containsExactly(STATE);
    }

    @Test
    void anAdmitResetsRights() {
        grant(east, source, Rights.newBuilder().setMayNotPublish(-1));
        east.tell(ToGateway.newBuilder()
                .addAdmits(source.admit(Arena.WORLD).toBuilder()
                        .setHeldSalt(source.connection().salt())));
        publishBoth();

        assertThat(channels(near)).containsExactly(STATE, VOICE);
    }

    private void grant(Arena.Site site, TestPlayer player, Rights.Builder rights) {
        site.tell(ToGateway.newBuilder()
                .addRights(SeatRights.newBuilder().setSeat(Arena.seatOf(player)).setRights(rights)));
    }

    private void publishBoth() {
        source.publish(STATE, 10, arena.now);
        source.publish(VOICE, 10, arena.now);
        arena.settle();
    }

    private static List<Integer> channels(TestPlayer receiver) {
        return receiver.updates.stream().map(copy -> copy.update().channel()).toList();
    }
}

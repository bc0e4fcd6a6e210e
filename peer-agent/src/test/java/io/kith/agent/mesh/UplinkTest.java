package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Route;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import io.kith.protocol.wire.Topic;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UplinkTest {
    private static final int STATE = 0;
    private static final int VOICE = 1;
    private static final int ONE_MEGABIT = 125_000;

    @Test
    void smallUpdatesWithinTheHoldShareADatagramThatLeavesWhenTheFirstHoldEnds() {
        Star star = new Star(ONE_MEGABIT, 1);
        long start = star.now;
        publish(star, 0, STATE, 80, millis(4));
        star.advance(millis(3));
        publish(star, 0, VOICE, 80, millis(4));
        star.advance(millis(10));

        assertThat(star.datagrams).isEqualTo(1);
        assertThat(star.arrivals).extracting(Star.Arrival::at).containsExactly(start + millis(4), start + millis(4));
    }

    @Test
    void nothingIsHeldThatCouldNotShareADatagramOrHasNoHold() {
        Star star = new Star(10 * ONE_MEGABIT, 2);
        long start = star.now;
        publish(star, 0, STATE, 1000, millis(4));
        publish(star, 1, VOICE, 80, 0);
        star.advance(millis(10));

        assertThat(star.arrivals).extracting(Star.Arrival::at).containsExactly(start, start);
    }

    @Test
    void onAFullUplinkVoiceGoesFirstEvenToTheSameReceiverAndStateIsDropped() {
        Star star = new Star(ONE_MEGABIT, 4);
        for (int tick = 0; tick < 150; tick++) {
            for (int receiver = 0; receiver < 4; receiver++) {
                publish(star, receiver, STATE, 1000, 0);
                publish(star, receiver, VOICE, 80, 0);
            }
            star.advance(millis(20));
        }
        star.advance(seconds(1));

        // The pacer's lead, one large datagram, and the four small ones.
        assertThat(waits(star, VOICE)).hasSize(600).allMatch(wait -> wait <= 8 + 9 + 5);
        assertThat(waits(star, STATE)).hasSizeBetween(250, 350).allMatch(wait -> wait <= 600);
        assertThat(star.drops)
                .containsOnly(Drop.BACKLOG)
                .hasSize(600 - waits(star, STATE).size());
    }

    @Test
    void onAFullUplinkLentCopiesGiveWayWhateverTheirPriority() {
        Star star = new Star(ONE_MEGABIT, 2);
        for (int tick = 0; tick < 200; tick++) {
            publish(star, 0, STATE, 900, 0);
            star.uplink.send(star.contact(1), new Frame.Relayed(9, 0, update(star, VOICE, 900)), 0, 5, Uplink.NO_HOLD);
            star.advance(millis(10));
        }
        star.advance(seconds(1));

        assertThat(waits(star, STATE)).hasSize(200);
        assertThat(waits(star, VOICE)).hasSizeLessThan(100).allMatch(wait -> wait <= 400);
    }

    @Test
    void gossipTakesWhatIsLeftAndDelaysAStreamByOneDatagramAtMost() {
        Star star = new Star(ONE_MEGABIT, 2);
        for (int i = 0; i < 100; i++) {
            star.uplink.post(star.contact(i % 2), new Frame.Post(Topic.GOSSIP, ByteString.copyFrom(new byte[1000])), 0);
        }
        for (int tick = 0; tick < 30; tick++) {
            publish(star, 0, VOICE, 80, 0);
            publish(star, 1, VOICE, 80, 0);
            star.advance(millis(37));
        }

        assertThat(star.posts).isEqualTo(100);
        assertThat(waits(star, VOICE)).hasSize(60).allMatch(wait -> wait <= 10);
    }

    @Test
    void aFastLineStillCarriesOnlyTwoThousandDatagramsASecond() {
        Star star = new Star(10 * ONE_MEGABIT, 20);
        for (int tick = 0; tick < 200; tick++) {
            IntStream.range(0, 20).forEach(receiver -> publish(star, receiver, STATE, 20, 0));
            star.advance(millis(5));
        }

        assertThat(star.datagrams).isBetween(1900, 2020);
        assertThat(star.arrivals).as("packed, not dropped").hasSizeGreaterThan(3950);
    }

    @Test
    void aRouteComesAfterTheUpdatesBeforeItAndBeforeItsOwn() {
        Star star = new Star(ONE_MEGABIT, 1);
        for (Route route : new Route[] {null, Route.getDefaultInstance(), null}) {
            star.uplink.sendByRoute(
                    star.contact(0), route, new Frame.Own(update(star, STATE, 80)), star.now, 0, Uplink.NO_HOLD);
        }
        star.advance(millis(10));

        assertThat(star.updatesBeforeEachControl).containsExactly(1);
        assertThat(star.arrivals).hasSize(3);
    }

    private static void publish(Star star, int receiver, int channel, int bytes, long hold) {
        star.uplink.send(
                star.contact(receiver),
                new Frame.Own(update(star, channel, bytes)),
                star.now,
                channel,
                star.now + hold);
    }

    private static SealedUpdate update(Star star, int channel, int bytes) {
        return new SealedUpdate(channel, 0, 0, (int) (star.now / millis(1)), ByteString.copyFrom(new byte[bytes]));
    }

    /** In milliseconds. */
    private static List<Long> waits(Star star, int channel) {
        return star.arrivals.stream()
                .filter(each -> each.update().channel() == channel)
                .map(each -> each.at() / millis(1) - each.update().sentMillis())
                .toList();
    }
}

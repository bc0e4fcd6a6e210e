package io.kith.tracker.core;

import static io.kith.tracker.core.Scene.area;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Motion;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.time.Nanos;
import io.kith.tracker.core.Scene.Agent;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TopSpeedTest {
    private final Scene scene = new Scene();
    private final Agent target;
    private final Agent spy;

    /** At 10 units a second the target is out of the spy's reach for well over a minute. */
    TopSpeedTest() {
        scene.declare(10, area("state", 100));
        target = scene.join("target").at(1000, 0);
        spy = scene.join("spy").at(0, 0);
    }

    @Test
    void aPlayerWhoJumpsArrivesNoSoonerThanByWalking() {
        spy.at(1000, 0);

        scene.advance(85_000);
        assertThat(spy.knows(target)).isFalse();
        scene.advance(4000);
        assertThat(spy.audience(target)).isEqualTo(1);
    }

    @Test
    void noTrickWithVelocityAbsenceOrJoiningGainsGround() {
        spy.move(Motion.newBuilder().setVx(500));
        scene.advance(4000);
        spy.say(FromAgent.newBuilder().setAbsent(true)).at(1000, 0);
        spy.disconnect();
        spy.resume().at(1000, 0);
        spy.say(FromAgent.newBuilder().setGoodbye(true));
        scene.join("spy").at(1000, 0);
        scene.join("spy").at(1000, 0);
        scene.advance(4000);

        assertThat(target.messages)
                .flatExtracting(ToAgent::getIntroductionsList)
                .isEmpty();
    }

    @Test
    void standingStillSavesUpNoLongJump() {
        scene.advance(200_000);

        assertThat(spy.at(1000, 0).knows(target)).isFalse();
    }

    @Test
    void aPlayerWhoWasAwayMayBeWhereverItCouldHaveWalked() {
        spy.say(FromAgent.newBuilder().setAbsent(true));
        scene.advance(100_000);

        assertThat(spy.at(1000, 0).audience(target)).isEqualTo(1);
    }

    @Test
    void anAnnouncedTeleportWorksOnceAndOnlyToItsDestination() {
        scene.core.announceTeleport(Scene.WORLD, "spy", new Point(-5000, 0, 0), scene.now);
        assertThat(spy.at(1000, 0).knows(target)).isFalse();

        scene.core.announceTeleport(Scene.WORLD, "spy", new Point(1000, 0, 0), scene.now);
        assertThat(spy.at(1, 0).at(1005, 0).audience(target)).isEqualTo(1);
        assertThat(spy.at(0, 0).audience(target)).isEqualTo(1);
    }

    @Test
    void theAnnouncementMayComeAfterThePlayersOwnReport() {
        spy.at(1000, 0);
        scene.core.announceTeleport(Scene.WORLD, "spy", new Point(1000, 0, 0), scene.now);
        scene.advance(50);

        assertThat(spy.audience(target)).isEqualTo(1);
    }

    @Property(tries = 200, seed = "1")
    void whateverIsClaimedThePathThatIsBelievedIsNoLongerThanTheTimeAllows(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Leash leash = new Leash();
        double x = leash.restrain(Motion.getDefaultInstance(), 10, 0).getX();
        double travelled = 0;
        long now = 0;
        for (int i = 0; i < 50; i++) {
            if (random.nextBoolean()) {
                leash.leave(now);
            }
            now += Nanos.millis(random.nextInt(2000));
            Motion believed = leash.restrain(
                    Motion.newBuilder()
                            .setX(x + random.nextInt(-50, 50))
                            .setVx(random.nextInt(-99, 99))
                            .build(),
                    10,
                    now);
            travelled += Math.abs(believed.getX() - x);
            x = believed.getX();

            assertThat(travelled).isLessThan(10 * (now / 1e9 + 2) + 1e-6);
            assertThat(Math.abs(believed.getVx())).isLessThan(10.001f);
        }
    }
}

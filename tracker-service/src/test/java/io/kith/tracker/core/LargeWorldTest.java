package io.kith.tracker.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.Motion;
import io.kith.protocol.rpc.Sharing;
import io.kith.tracker.core.Scene.Agent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LargeWorldTest {
    private static final int COLUMNS = 1500;
    private static final double RADIUS = 20;
    private static final double SPACING = 10;
    private static final float SPEED = 5;

    private final Scene scene = new Scene(Sharing.SHARING_ANYONE, RADIUS);

    @Test
    void aBusyTrackerSendsFewerMessagesAndStillNamesEachReceiverBeforeItIsInRange() {
        scene.ticksInParts = true;
        List<Agent> eastward = new ArrayList<>();
        List<Agent> westward = new ArrayList<>();
        for (int i = 0; i < COLUMNS; i++) {
            eastward.add(scene.join("east-" + i));
            westward.add(scene.join("west-" + i));
        }
        for (int millis = 0; millis < 3000; millis += 50) {
            double walked = SPEED * millis / 1000;
            for (int i = 0; i < COLUMNS; i++) {
                if (millis % 1000 == 0) {
                    eastward.get(i)
                            .move(Motion.newBuilder().setX(i * SPACING + walked).setVx(SPEED));
                    westward.get(i)
                            .move(Motion.newBuilder()
                                    .setX(start(i) - walked)
                                    .setY(1)
                                    .setVx(-SPEED));
                }
            }
            for (int i = 0; i < COLUMNS; i += 7) {
                for (int j = Math.max(0, i - 3); j < Math.min(COLUMNS, i + 8); j++) {
                    if (Math.hypot(start(j) - 2 * walked - i * SPACING, 1) <= RADIUS && millis >= 1000) {
                        assertThat(eastward.get(i).audience(westward.get(j)))
                                .as("%d and %d at %d ms", i, j, millis)
                                .isOne();
                    }
                }
            }
            if (millis == 1000) {
                scene.agents.forEach(agent -> agent.messages.clear());
            }
            scene.advance(50);
        }

        // In those 2 s each player has met two others and left two, which is three messages for each when told at once.
        assertThat(scene.agents.stream()
                        .mapToInt(agent -> agent.messages.size())
                        .average()
                        .orElseThrow())
                .isLessThan(5.5);
    }

    @Test
    void aBusyTrackerTellsOfANewcomerInRangeAtOnce() {
        Agent host = scene.join("host").at(-1000, 0);
        Agent visitor = scene.join("visitor");
        Agent passerBy = scene.join("passer-by");
        for (int i = 0; i < COLUMNS; i++) {
            scene.join("player-" + i).at(i * SPACING, 0);
        }

        visitor.at(-1010, 0);
        passerBy.at(-1000 + 1.1 * RADIUS, 0);

        assertThat(host.audience(visitor)).isOne();
        assertThat(visitor.audience(host)).isOne();
        assertThat(host.knows(passerBy)).isFalse();
        scene.advance(1000);
        assertThat(host.near(passerBy)).isOne();
    }

    @Test
    void aTrackerThatIsShortOfRoomSoonForgetsAPairThatHasParted() {
        Agent alice = scene.join("alice").at(-1000, 0);
        Agent bob = scene.join("bob").at(-1000, 1);
        // Each of these has 249 contacts, and is not listened to, which would only take the test's time.
        for (int i = 0; i < 2000; i++) {
            Agent agent = scene.join("player-" + i);
            agent.deaf = true;
            agent.at(i / 250 * 1000, 0);
        }
        scene.advance(6000);
        Agent carol = scene.join("carol").at(-2000, 0);
        Agent dave = scene.join("dave").at(-2000, 1);
        scene.advance(100);
        assertThat(carol.knows(dave)).isTrue();

        bob.at(-1500, 0);
        dave.at(-2500, 0);
        scene.advance(8000);

        assertThat(carol.knows(dave)).isFalse();
        assertThat(alice.knows(bob))
                .as("a pair that was made while there was room")
                .isTrue();
    }

    /** Spread, so that the meetings are not in step. */
    private static double start(int column) {
        return column * SPACING + column % 5;
    }
}

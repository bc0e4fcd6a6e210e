package io.kith.tracker.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.ChannelNames;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Grant;
import io.kith.protocol.rpc.Hello;
import io.kith.protocol.rpc.Introduction;
import io.kith.protocol.rpc.Motion;
import io.kith.protocol.rpc.Proximity;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.rpc.ToAgent;
import io.kith.tracker.core.Scene.Agent;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NeighboursTest {
    private final Scene scene = new Scene();

    @Test
    void aNewNeighbourIsPushedToBothAtOnceInOneMessage() {
        Agent alice = scene.join("alice").at(0, 0);
        Agent bob = scene.join("bob").at(60, 80);

        assertThat(alice.audience(bob)).isEqualTo(1);
        assertThat(bob.audience(alice)).isEqualTo(1);
        assertThat(alice.messages).hasSize(2);
        assertThat(alice.saltWith(bob)).isEqualTo(bob.saltWith(alice)).hasSize(16);
        Introduction introduction = alice.contacts.get(bob.member());
        assertThat(introduction.getPlayer()).isEqualTo("bob");
        assertThat(introduction.getPublicKey()).isEqualTo(bob.publicKey);
    }

    @Test
    void edgesAreWiderForLeavingThanForEntering() {
        Agent alice = scene.join("alice").at(0, 0);
        Agent bob = scene.join("bob");
        List<String> seen = new ArrayList<>();
        for (double x : new double[] {121, 119, 101, 100, 102.9, 103.1, 129, 131}) {
            bob.at(x, 0);
            scene.advance(1100);
            seen.add(alice.near(bob) + "" + alice.audience(bob));
        }

        assertThat(seen).containsExactly("00", "10", "10", "11", "11", "10", "10", "00");
    }

    @Test
    void anApproachingPlayerEntersEarlyButNeverByMoreThanFifteenPerCent() {
        Agent alice = scene.join("alice").at(0, 0);
        Agent walker = scene.join("walker").move(Motion.newBuilder().setX(104).setVx(-10));
        Agent stroller =
                scene.join("stroller").move(Motion.newBuilder().setX(104).setVx(-5));
        Agent jet = scene.join("jet").move(Motion.newBuilder().setX(116).setVx(-300));

        assertThat(List.of(alice.audience(walker), alice.audience(stroller), alice.audience(jet)))
                .containsExactly(1, 0, 0);
    }

    @Test
    void aVelocityIsBelievedForThreeAndAHalfSeconds() {
        Agent reached = scene.join("reached").at(440, 0);
        Agent beyond = scene.join("beyond").at(460, 0);
        Agent runner = scene.join("runner").move(Motion.newBuilder().setVx(100));

        scene.advance(3000);
        assertThat(runner.audience(reached)).isZero();
        scene.advance(5000);
        assertThat(runner.audience(reached)).isEqualTo(1);
        assertThat(runner.audience(beyond)).isZero();
    }

    @Test
    void aShortChannelNeverReachesAPlayerWhoIsOnlyWithinTheLongOne() {
        Scene scene = new Scene(Sharing.SHARING_ANYONE, 5000, 2);
        Agent alice = scene.join("alice").at(-1e9, 1e9);
        Agent close = scene.join("close").at(-1e9 + 1, 1e9);
        Agent above = scene.join("above")
                .move(Motion.newBuilder().setX(-1e9).setY(1e9).setZ(-3));

        assertThat(alice.audience(close)).isEqualTo(0b11);
        assertThat(alice.audience(above)).isEqualTo(0b01);
    }

    @Test
    void anAbsentPlayerHasNoNeighboursAndIsForgottenThreeMinutesLater() {
        Agent alice = scene.join("alice").at(0, 0);
        Agent bob = scene.join("bob").at(1, 0);

        bob.say(FromAgent.newBuilder().setAbsent(true));
        assertThat(alice.near(bob) | bob.near(alice)).isZero();
        scene.advance(179_000);
        assertThat(alice.knows(bob) && bob.knows(alice)).isTrue();
        scene.advance(3100);
        assertThat(alice.knows(bob) || bob.knows(alice)).isFalse();
        assertThat(bob.ended).isNull();
    }

    @Test
    void aPositionThatIsNotAnOrdinaryNumberIsRefused() {
        for (double x : new double[] {Double.NaN, Double.NEGATIVE_INFINITY, 1e13}) {
            assertThat(scene.join("alice").at(x, 0).ended).isEqualTo(Refusal.REFUSAL_MALFORMED);
            assertThat(scene.join("bob").move(Motion.newBuilder().setVz((float) x)).ended)
                    .isEqualTo(Refusal.REFUSAL_MALFORMED);
        }
    }

    @Test
    void aStreamGoesToTheNearest256() {
        Scene scene = new Scene(Sharing.SHARING_NOBODY, 1e6);
        List<Agent> line =
                IntStream.range(0, 600).mapToObj(i -> scene.join("p" + i)).toList();
        // The farthest come first, so that they have to be displaced. A gap follows the 256th.
        for (int i = line.size() - 1; i >= 0; i--) {
            line.get(i).at(i <= 256 ? i : i + 50, 0);
        }
        scene.advance(6000);

        Agent first = line.get(0);
        assertThat(line.stream().filter(other -> first.audience(other) != 0))
                .containsExactlyElementsOf(line.subList(1, 257));
        assertThat(line).allMatch(agent -> agent.receivers() == 256);
    }

    @Test
    void aCrowdOnOneSpotIsIntroducedBitByBitWhileAnotherWorldIsServedAtOnce() {
        scene.core.putWorld(new WorldSpec("quiet", Sharing.SHARING_NOBODY, Scene.channels(10)), 0);
        List<Agent> crowd = IntStream.range(0, 320)
                .mapToObj(i -> scene.join("p" + i).at(7, 7))
                .toList();
        Agent alice = scene.open(Hello.newBuilder().setTicket(scene.ticket("quiet", "alice")))
                .at(7, 7);
        Agent bob = scene.open(Hello.newBuilder().setTicket(scene.ticket("quiet", "bob")))
                .at(7, 7);

        assertThat(alice.contacts).containsOnlyKeys(bob.member());
        assertThat(crowd.stream().mapToInt(agent -> agent.contacts.size()).sum())
                .isLessThan(20_000);
        scene.advance(5000);
        assertThat(crowd).allMatch(agent -> agent.receivers() == 256);
        crowd.forEach(agent -> agent.messages.clear());
        scene.advance(2000);
        assertThat(crowd).allMatch(agent -> agent.messages.stream().allMatch(ToAgent.getDefaultInstance()::equals));
    }

    @Test
    void arrivalsInADenseCrowdShareFewMessages() {
        Scene scene = new Scene(Sharing.SHARING_NOBODY, 10);
        List<Agent> crowd = hundredOnOneSpot(scene);
        crowd.forEach(agent -> agent.messages.clear());

        for (int i = 0; i < 20; i++) {
            scene.join("late" + i).at(7, 7);
        }
        scene.advance(500);

        assertThat(crowd).allSatisfy(agent -> {
            assertThat(agent.receivers()).isEqualTo(119);
            assertThat(agent.messages).hasSizeLessThanOrEqualTo(2);
        });
    }

    @Test
    void anEjectionAndALostRightReachADenseCrowdAtOnce() {
        Scene scene = new Scene(Sharing.SHARING_NOBODY, 10);
        List<Agent> crowd = hundredOnOneSpot(scene);
        List<Agent> others = crowd.subList(2, 100);
        Grant silenced =
                Grant.newBuilder().setPublish(ChannelNames.getDefaultInstance()).build();

        for (String player : List.of("p0", "p1")) {
            others.forEach(agent -> agent.messages.clear());
            scene.core.setGrant(Scene.WORLD, player, silenced, scene.now);
            assertThat(others)
                    .allSatisfy(agent -> assertThat(agent.messages)
                            .flatExtracting(ToAgent::getProximitiesList)
                            .extracting(Proximity::getBarred)
                            .containsExactly(1));
        }
        scene.core.eject(Scene.WORLD, "p0", scene.millis(), scene.now);

        assertThat(others).allSatisfy(agent -> assertThat(agent.receivers()).isEqualTo(98));
    }

    @Property(tries = 20, seed = "1")
    void onEveryTickAudiencesFollowPlayersWhoSeldomReport(@ForAll long seed) {
        Random random = new Random(seed);
        double[] radii = {100, 40};
        Scene scene = new Scene(Sharing.SHARING_NOBODY, radii);
        List<Agent> agents =
                IntStream.range(0, 15).mapToObj(i -> scene.join("p" + i)).toList();
        // x, y, vx, vy, and the ticks for which the velocity is still believed.
        double[][] truth = new double[agents.size()][];
        for (int tick = 0; tick < 300; tick++) {
            for (int i = 0; i < truth.length; i++) {
                if (tick == 0 || random.nextInt(60) == 0) {
                    int top = random.nextBoolean() ? 10 : 120;
                    double[] p = {
                        random.nextInt(400),
                        random.nextInt(400),
                        random.nextInt(-top, top),
                        random.nextInt(-top, top),
                        70
                    };
                    agents.get(i)
                            .move(Motion.newBuilder()
                                    .setX(p[0])
                                    .setY(p[1])
                                    .setVx((float) p[2])
                                    .setVy((float) p[3]));
                    truth[i] = p;
                }
            }
            scene.advance(50);
            for (double[] p : truth) {
                if (p[4]-- > 0) {
                    p[0] += p[2] / 20;
                    p[1] += p[3] / 20;
                }
            }
            for (int i = 0; i < truth.length; i++) {
                for (int j = 0; j < i; j++) {
                    double distance = Math.hypot(truth[i][0] - truth[j][0], truth[i][1] - truth[j][1]);
                    int must = (distance < 99.99 ? 1 : 0) | (distance < 39.99 ? 2 : 0);
                    int may = (distance < 115.01 ? 1 : 0) | (distance < 46.01 ? 2 : 0);
                    int audience = agents.get(i).audience(agents.get(j));
                    assertThat((must & ~audience) | (audience & ~may)).isZero();
                }
            }
        }
    }

    @Property(tries = 25, seed = "1")
    void whateverHappensAgentsEndUpKnowingWhoIsInRange(@ForAll long seed) {
        Random random = new Random(seed);
        double[] radii = {100, 30};
        Scene scene = new Scene(Sharing.SHARING_ANYONE, radii);
        List<Agent> agents =
                IntStream.range(0, 12).mapToObj(i -> scene.join("p" + i)).toList();
        double[][] at = new double[agents.size()][];
        for (int step = 0; step < 150; step++) {
            int who = random.nextInt(agents.size());
            switch (random.nextInt(12)) {
                case 0 -> agents.get(who).deaf = true;
                case 1 -> agents.get(who).disconnect();
                case 2, 3 -> agents.get(who).resume();
                case 4 -> scene.advance(random.nextInt(4000));
                case 5 -> {
                    if (random.nextInt(4) == 0) {
                        scene.restartTracker();
                    }
                }
                default -> agents.get(who).at(random.nextInt(-150, 150), random.nextInt(-150, 150));
            }
        }
        for (int i = 0; i < at.length; i++) {
            at[i] = random.doubles(3, -90, 90).toArray();
            agents.get(i)
                    .resume()
                    .move(Motion.newBuilder().setX(at[i][0]).setY(at[i][1]).setZ(at[i][2]));
        }
        scene.advance(1500);

        for (int i = 0; i < at.length; i++) {
            for (int j = 0; j < i; j++) {
                Agent one = agents.get(i);
                Agent other = agents.get(j);
                double distance = Math.hypot(Math.hypot(at[i][0] - at[j][0], at[i][1] - at[j][1]), at[i][2] - at[j][2]);
                assertThat(one.audience(other)).isEqualTo(other.audience(one));
                assertThat(one.knows(other)).isEqualTo(other.knows(one));
                if (one.knows(other)) {
                    assertThat(one.saltWith(other)).isEqualTo(other.saltWith(one));
                }
                for (int channel = 0; channel < radii.length; channel++) {
                    if (distance <= radii[channel] || distance > 1.03 * radii[channel]) {
                        assertThat((one.audience(other) >> channel & 1) == 1).isEqualTo(distance <= radii[channel]);
                    }
                }
            }
        }
    }

    private static List<Agent> hundredOnOneSpot(Scene scene) {
        List<Agent> crowd = IntStream.range(0, 100)
                .mapToObj(i -> scene.join("p" + i).at(7, 7))
                .toList();
        scene.advance(2000);
        return crowd;
    }
}

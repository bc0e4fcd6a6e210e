package io.kith.tracker.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.GossipLinks;
import io.kith.protocol.rpc.GossipNews;
import io.kith.protocol.rpc.GossipReport;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.rpc.Terms;
import io.kith.protocol.rpc.ToAgent;
import io.kith.tracker.core.Scene.Agent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The overlay as its agents are told it. */
class BroadcastsTest {
    private static final int FAST = 250_000;

    private Scene scene = new Scene();
    private final Map<Integer, Agent> present = new HashMap<>();
    private int joins;

    @Test
    void aWorldWithNoEventsHearsNothingOfTheOverlay() {
        List<Agent> agents = join(10, FAST);

        scene.advance(5000);

        assertThat(agents)
                .allMatch(agent -> agent.contacts.isEmpty() && news(agent).isEmpty());
    }

    @Property(tries = 8, seed = "6")
    void whoeverComesAndGoesTheBranchesAreOneTreeWithinEveryonesMeans(@ForAll long seed) {
        scene = new Scene();
        present.clear();
        SplittableRandom random = new SplittableRandom(seed);
        Map<Integer, Integer> spares = new HashMap<>();
        join(3, FAST).forEach(agent -> spares.put(agent.member(), FAST));
        wake();

        for (int step = 0; step < 200; step++) {
            List<Agent> agents = List.copyOf(present.values());
            Agent someone = agents.get(random.nextInt(agents.size()));
            int spare = List.of(0, 24_000, 64_000, FAST).get(random.nextInt(4));
            switch (agents.size() < 10 ? 0 : random.nextInt(5)) {
                case 3 -> leave(someone);
                case 4 -> spares.put(someone.lend(spare).member(), spare);
                default -> spares.put(join(1, spare).get(0).member(), spare);
            }
            scene.advance(50);
        }
        scene.advance(15_000);

        assertOneTree();
        for (Agent agent : present.values()) {
            assertThat(links(agent)).doesNotHaveDuplicates().hasSizeBetween(3, 16);
            assertThat(links(agent))
                    .allMatch(other -> agent.knows(present.get(other))
                            && links(present.get(other)).contains(agent.member()));
            assertThat(told(agent).getBranchesCount())
                    .isLessThanOrEqualTo(Math.max(1, spares.get(agent.member()) / 6400));
        }
    }

    @Test
    void aWorldThatFillsAfterItsFirstEventGrowsAShallowTree() {
        SplittableRandom random = new SplittableRandom(1);
        wake();
        for (int step = 0; step < 100; step++) {
            IntStream.range(0, 5)
                    .forEach(i -> join(
                            1, List.of(60_000, 120_000, 120_000, 120_000, FAST).get(random.nextInt(5))));
            scene.advance(50);
        }
        scene.advance(5000);

        // Two tiers under the root hold at most 16 + 16 * 15 players, so 500 need a third and no more.
        assertOneTree();
        assertThat(present.keySet()).anyMatch(member -> within(3, member).size() == 500);
    }

    @Test
    void strongLatecomersTakeOverFromWeakHubs() {
        List<Agent> weak = join(20, 24_000);
        wake();

        List<Agent> strong = join(30, FAST);
        scene.advance(20_000);

        assertOneTree();
        assertThat(weak).allMatch(agent -> told(agent).getBranchesCount() == 1);
        assertThat(strong).anyMatch(agent -> told(agent).getBranchesCount() == 16);
    }

    @Test
    void aBlockEndsALinkEvenWhereAddressesAreHidden() {
        scene = new Scene(Sharing.SHARING_NOBODY, 100);
        Agent alice = join(12, FAST).get(0);
        wake();
        List<Integer> blocked = links(alice).subList(0, 4);

        scene.circle(
                alice.welcome.getPlayer(),
                List.of(),
                blocked.stream()
                        .map(member -> present.get(member).welcome.getPlayer())
                        .toList());
        scene.advance(6000);

        assertThat(links(alice)).isNotEmpty().doesNotContainAnyElementsOf(blocked);
        assertThat(alice.addresses.values()).allMatch(List::isEmpty);
        assertOneTree();
    }

    @Test
    void itTakesTwoAccusersToUnseatAHub() {
        join(12, FAST);
        wake();
        Agent hub = present.values().stream()
                .filter(agent -> told(agent).getBranchesCount() == 11)
                .findFirst()
                .orElseThrow();
        List<Integer> children = links(hub);
        FromAgent.Builder accusation =
                FromAgent.newBuilder().setGossip(GossipReport.newBuilder().addFailing(hub.member()));

        present.get(children.get(0)).say(accusation).say(accusation);
        assertThat(told(hub).getBranchesCount()).isEqualTo(11);

        present.get(children.get(1)).say(accusation);
        assertThat(told(hub).getBranchesCount()).isOne();
        assertOneTree();
    }

    @Test
    void theBackendAnnouncesTwentyFiveEventsInAWindow() {
        Agent alice = join(1, 0).get(0);

        long sent = IntStream.range(0, 30)
                .filter(i -> scene.core.announce(Scene.WORLD, ByteString.EMPTY, scene.now))
                .count();

        assertThat(sent).isEqualTo(25);
        assertThat(news(alice).stream().mapToInt(GossipNews::getEventsCount).sum())
                .isEqualTo(25);
    }

    @Test
    void anObserverIsALeafAndGetsNoPass() {
        Agent player = join(5, FAST).get(0);
        Agent observer =
                scene.join("observer", Terms.newBuilder().setObserverRadius(10)).lend(10 * FAST);
        wake();

        FromAgent.Builder request =
                FromAgent.newBuilder().setGossip(GossipReport.newBuilder().setSigningKey(scene.bytes(32)));

        assertThat(told(observer).getLeaf()).isTrue();
        assertThat(told(observer).getBranchesCount()).isOne();
        assertThat(news(observer.say(request))).noneMatch(GossipNews::hasPass);
        assertThat(news(player.say(request))).anyMatch(GossipNews::hasPass);
    }

    private void assertOneTree() {
        assertThat(within(10, present.keySet().iterator().next())).isEqualTo(present.keySet());
        assertThat(present.values().stream()
                        .mapToInt(agent -> told(agent).getBranchesCount())
                        .sum())
                .isEqualTo(2 * (present.size() - 1));
    }

    private Set<Integer> within(int branches, int member) {
        Set<Integer> reached = new HashSet<>(Set.of(member));
        for (int step = 0; step < branches; step++) {
            List.copyOf(reached)
                    .forEach(near -> reached.addAll(told(present.get(near)).getBranchesList()));
        }
        return reached;
    }

    private List<Agent> join(int count, int spareBytesPerSecond) {
        List<Agent> agents = Stream.generate(
                        () -> scene.join("player " + joins++).lend(spareBytesPerSecond))
                .limit(count)
                .toList();
        agents.forEach(agent -> present.put(agent.member(), agent));
        return agents;
    }

    private void leave(Agent agent) {
        present.remove(agent.member());
        agent.say(FromAgent.newBuilder().setGoodbye(true));
    }

    private void wake() {
        scene.advance(100);
        scene.core.announce(Scene.WORLD, ByteString.EMPTY, scene.now);
        scene.advance(3000);
    }

    private static List<GossipNews> news(Agent agent) {
        return agent.messages.stream()
                .filter(ToAgent::hasGossip)
                .map(ToAgent::getGossip)
                .toList();
    }

    private static GossipLinks told(Agent agent) {
        return news(agent).stream()
                .filter(GossipNews::hasLinks)
                .map(GossipNews::getLinks)
                .reduce(GossipLinks.getDefaultInstance(), (earlier, later) -> later);
    }

    private static List<Integer> links(Agent agent) {
        return Stream.concat(told(agent).getBranchesList().stream(), told(agent).getCrossingsList().stream())
                .toList();
    }
}

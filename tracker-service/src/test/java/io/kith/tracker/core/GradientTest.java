package io.kith.tracker.core;

import static io.kith.tracker.core.Scene.area;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.ToAgent;
import io.kith.tracker.core.Scene.Agent;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GradientTest {
    private final Scene scene = new Scene();

    @Test
    void aReceiverSlowsDownALittleBeyondAnEdgeAndSpeedsUpAtIt() {
        scene.declare(
                0,
                area("voice", 10),
                area("state", 100).addAllBandEdges(List.of(40.0, 80.0)).addAllBandDivisors(List.of(2, 4)));
        Agent alice = scene.join("alice").at(0, 0);
        Agent bob = scene.join("bob");

        List<Integer> bands = Stream.of(39, 41, 43, 41, 39, 90, 81, 79)
                .map(x -> {
                    bob.at(x, 0);
                    scene.advance(1100);
                    return alice.proximity(bob).getBands() >> 2;
                })
                .toList();

        assertThat(bands).containsExactly(0, 0, 1, 1, 0, 2, 2, 1);
    }

    @Test
    void onlyAnAgentThatAsksIsToldRemoteness() {
        scene.declare(0, area("state", 80));
        Agent alice = scene.join("alice")
                .say(FromAgent.newBuilder().setWantsRemoteness(true))
                .at(0, 0);
        Agent bob = scene.join("bob");

        List<Integer> steps = Stream.of(35, 41, 45, 39, 81, 5)
                .map(x -> {
                    bob.at(x, 0);
                    scene.advance(1100);
                    return alice.proximity(bob).getRemoteness();
                })
                .toList();

        assertThat(steps).containsExactly(3, 3, 4, 4, 7, 0);
        assertThat(bob.messages).flatExtracting(ToAgent::getProximitiesList).hasSize(1);
    }
}

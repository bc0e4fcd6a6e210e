package io.kith.simulator.run;

import io.kith.protocol.reciprocity.Reciprocity;
import io.kith.simulator.platform.Friends;
import io.kith.simulator.workload.FriendGraph;
import io.kith.simulator.workload.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A workload's players by name, and their friendships as the social graph would report them. */
final class Cast implements Friends {
    private final Workload workload;
    private final Map<String, Integer> indices = new HashMap<>();

    Cast(Workload workload) {
        this.workload = workload;
        workload.players().forEach(player -> indices.put(player.name(), player.index()));
    }

    int indexOf(String name) {
        return Objects.requireNonNull(indices.get(name));
    }

    @Override
    public List<String> of(String player) {
        return workload.friends()
                .friendsOf(indexOf(player))
                .intStream()
                .filter(friend -> friend < workload.players().size())
                .mapToObj(friend -> workload.players().get(friend).name())
                .toList();
    }

    @Override
    public double closeness(String one, String other) {
        FriendGraph graph = workload.friends();
        int first = indexOf(one);
        int second = indexOf(other);
        return Reciprocity.closenessShown(
                graph.sharedFriends(first, second), graph.friendCount(first), graph.friendCount(second));
    }
}

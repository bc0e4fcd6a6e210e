package io.kith.tracker.core;

import io.kith.protocol.rpc.CirclesRequest;
import java.util.List;

/** One call to make to the social graph. A question that gets no answer is asked again later. */
public final class CircleQuestion {
    final List<Player> players;
    private final CirclesRequest request;

    CircleQuestion(List<Player> players) {
        this.players = List.copyOf(players);
        this.request = CirclesRequest.newBuilder()
                .addAllQueries(
                        players.stream().map(player -> player.privacy.query()).toList())
                .build();
    }

    public CirclesRequest request() {
        return request;
    }
}

package io.kith.simulator.report;

import io.kith.ledger.crediting.Pair;
import io.kith.protocol.reciprocity.Reciprocity;
import io.kith.simulator.run.Outcome.Request;
import io.kith.simulator.workload.FriendGraph;
import io.kith.simulator.workload.Player;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * All that passed between a source and a relay that it asked for help.
 *
 * @param success the share of its requests that were granted in full
 * @param relayedBytes what the ledger credited to the relay
 * @param returnedBytes the same, with their roles changed over
 */
record Dealings(int source, int relay, double closeness, double success, long relayedBytes, long returnedBytes) {
    static List<Dealings> in(Run run) {
        return run.outcome().requests().stream()
                .collect(Collectors.groupingBy(
                        request -> List.of(request.source(), request.relay()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(requests -> of(run, requests))
                .toList();
    }

    static double success(List<Request> requests) {
        return (double) requests.stream().filter(Request::isGrantedInFull).count() / requests.size();
    }

    private static Dealings of(Run run, List<Request> requests) {
        int source = requests.get(0).source();
        int relay = requests.get(0).relay();
        List<Player> players = run.workload().players();
        Pair help = new Pair(players.get(relay).name(), players.get(source).name());
        FriendGraph graph = run.workload().friends();
        return new Dealings(
                source,
                relay,
                Reciprocity.closeness(
                        graph.sharedFriends(source, relay), graph.friendCount(source), graph.friendCount(relay)),
                success(requests),
                run.outcome().ledger().flow(help).creditedBytes(),
                run.outcome().ledger().flow(help.reversed()).creditedBytes());
    }
}

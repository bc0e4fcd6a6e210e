package io.kith.simulator.report;

import io.kith.simulator.measures.Figures;
import io.kith.simulator.run.Manner;
import io.kith.simulator.run.Outcome;
import io.kith.simulator.workload.Player;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Whether lending paid. Players are compared with others of the same uplink, since a fast one both lends more and
 * needs less. A share is null where there was nothing to divide by.
 *
 * @param lost of all players together; null if there are no free riders
 */
public record Fairness(List<UplinkClass> byUplink, @Nullable Lost lost) {
    /** A spread with more rates than this is cut into as many bands of about equal numbers. */
    private static final int MOST_CLASSES = 5;

    /** Players of like uplinks, of whom {@code requesters} had a request answered. */
    public record UplinkClass(
            int fromKbps,
            int toKbps,
            int players,
            int requesters,
            Granted grantedInFull,
            @Nullable Lost lost) {}

    /** The share of their requests that were granted in full, for two thirds of the requesters by final SCR. */
    public record Granted(
            @Nullable Double highestScrThird, @Nullable Double lowestScrThird) {}

    /** The share of their own streams' owed copies that did not arrive in time. */
    public record Lost(@Nullable Double lenders, @Nullable Double freeRiders) {}

    public static Fairness of(Run run) {
        List<Player> playing = run.workload().playing();
        Map<Integer, List<Outcome.Request>> requests =
                run.outcome().requests().stream().collect(Collectors.groupingBy(Outcome.Request::source));
        return new Fairness(
                classes(playing).stream()
                        .map(players -> uplinkClass(run, players, requests))
                        .toList(),
                lost(run, playing));
    }

    /** Slowest first, within each class too. */
    static Collection<List<Player>> classes(List<Player> players) {
        List<Player> sorted = players.stream()
                .sorted(Comparator.comparingInt(Player::uplinkKbps))
                .toList();
        List<Integer> rates = sorted.stream().map(Player::uplinkKbps).toList();
        boolean few = rates.stream().distinct().count() <= MOST_CLASSES;
        return sorted.stream()
                .collect(Collectors.groupingBy(
                        player -> few
                                ? player.uplinkKbps()
                                : rates.indexOf(player.uplinkKbps()) * MOST_CLASSES / rates.size(),
                        TreeMap::new,
                        Collectors.toList()))
                .values();
    }

    private static UplinkClass uplinkClass(
            Run run, List<Player> players, Map<Integer, List<Outcome.Request>> requests) {
        List<List<Outcome.Request>> byScr = players.stream()
                .sorted(Comparator.comparingDouble(player -> run.balance(player).scr()))
                .map(player -> requests.getOrDefault(player.index(), List.of()))
                .filter(own -> !own.isEmpty())
                .toList();
        int third = byScr.size() / 3;
        return new UplinkClass(
                players.get(0).uplinkKbps(),
                players.get(players.size() - 1).uplinkKbps(),
                players.size(),
                byScr.size(),
                new Granted(
                        granted(byScr.subList(byScr.size() - third, byScr.size())), granted(byScr.subList(0, third))),
                lost(run, players));
    }

    private static @Nullable Double granted(List<List<Outcome.Request>> requests) {
        List<Outcome.Request> all = requests.stream().flatMap(List::stream).toList();
        return share(all.stream().filter(Outcome.Request::isGrantedInFull).count(), all.size());
    }

    private static @Nullable Lost lost(Run run, List<Player> players) {
        return run.scenario().conduct().freeRiders() == 0
                ? null
                : new Lost(lostBy(run, players, Manner.LENDER), lostBy(run, players, Manner.FREE_RIDER));
    }

    private static @Nullable Double lostBy(Run run, List<Player> players, Manner manner) {
        List<Figures.Source> streams = players.stream()
                .filter(player -> run.manner(player) == manner)
                .map(player -> run.figures().details().sources().get(player.index()))
                .toList();
        long owed = streams.stream().mapToLong(Figures.Source::owedCopies).sum();
        return share(
                owed
                        - streams.stream()
                                .mapToLong(Figures.Source::deliveredCopies)
                                .sum(),
                owed);
    }

    private static @Nullable Double share(long part, long whole) {
        return whole == 0 ? null : Double.valueOf((double) part / whole);
    }
}

package io.kith.simulator.run;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.simulator.network.Nat;
import io.kith.simulator.workload.Player;
import io.kith.simulator.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.random.RandomGenerator;

/** Runs one scenario from the first join to the last receipt. */
public final class Simulation {
    /** Long enough for the last players to give notice and settle with the ledger. */
    private static final long LEAVING_NANOS = seconds(3);

    private Simulation() {}

    /** {@code progress} is told the seconds of play so far, once for each of them. */
    public static Outcome run(Workload workload, Scenario scenario, DoubleConsumer progress) {
        SplittableRandom random = new SplittableRandom(scenario.seed());
        Stage stage = new Stage(workload, scenario, random);
        SplittableRandom forActors = random.split();
        SplittableRandom forCrashes = random.split();
        List<Actor> actors = cast(stage, scenario, forActors, random.split());
        actors.forEach(Actor::schedule);
        if (scenario.conduct().crashesPerMinute() > 0) {
            scheduleCrashes(stage, actors, scenario.conduct().crashesPerMinute(), forCrashes);
        }
        for (long time = Workload.START; time < workload.end(); time += seconds(1)) {
            stage.clock().runUntil(time);
            progress.accept((time - Workload.START) / 1e9);
        }
        stage.clock().runUntil(workload.lastLeaveAt() + LEAVING_NANOS);
        progress.accept(workload.playSeconds());
        Map<String, Long> drops = new TreeMap<>();
        List<Outcome.Player> players =
                actors.stream().map(actor -> actor.finish(drops)).toList();
        return new Outcome(stage.figures(), players, stage.requests(), drops, stage.ledger());
    }

    /** Each trait is drawn apart, so that changing one share leaves the other draws alone. */
    private static List<Actor> cast(Stage stage, Scenario scenario, SplittableRandom random, SplittableRandom traits) {
        int count = stage.workload().players().size();
        int freeRiderCount = (int) Math.round(scenario.conduct().freeRiders() * count);
        Lottery freeRiders = new Lottery(freeRiderCount, count, random);
        Lottery droppers =
                new Lottery(Math.round(scenario.conduct().droppers() * count), count - freeRiderCount, traits.split());
        Double natShare = scenario.conditions().symmetricNat();
        Lottery symmetric = new Lottery(natShare == null ? 0 : Math.round(natShare * count), count, traits.split());
        List<Actor> actors = new ArrayList<>();
        for (Player player : stage.workload().players()) {
            Manner manner =
                    freeRiders.nextWins() ? Manner.FREE_RIDER : droppers.nextWins() ? Manner.DROPPER : Manner.LENDER;
            Nat nat = natShare == null ? null : symmetric.nextWins() ? Nat.SYMMETRIC : Nat.HOME;
            actors.add(new Actor(stage, new Part(player, manner, nat), random.split()));
        }
        return actors;
    }

    /** Crashes come evenly in time, each to a player drawn from those who are connected. */
    private static void scheduleCrashes(
            Stage stage, List<Actor> actors, double sharePerMinute, RandomGenerator random) {
        long period = (long)
                (seconds(60) / (sharePerMinute * stage.workload().playing().size()));
        for (long time = Workload.START + period / 2; time < stage.workload().end(); time += period) {
            stage.clock().at(time, () -> {
                List<Actor> playing = actors.stream().filter(Actor::isPlaying).toList();
                if (!playing.isEmpty()) {
                    playing.get(random.nextInt(playing.size())).crash();
                }
            });
        }
    }
}

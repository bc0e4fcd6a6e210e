package io.kith.simulator.broadcast;

import io.kith.protocol.time.Nanos;
import io.kith.simulator.network.Network;
import io.kith.simulator.network.Scheduler;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Plays a trial's events and faults, which are the same whatever the protocol. */
final class Performance {
    /** Everyone has joined by then. Kith's overlay does not exist until the first event. */
    private static final long FIRST_EVENT_AT = Nanos.seconds(5);
    /** An event that dies with its origin could reach nobody, so those about to crash are no origins for this long. */
    private static final long DOOMED_NANOS = Nanos.seconds(1);

    private final Trial trial;
    private final Tally tally;
    private final Scheduler clock;
    private final SplittableRandom origins;
    private final List<Integer> order;
    private final Population population;
    private final BitSet doomed = new BitSet();

    Performance(Trial trial) {
        SplittableRandom random = new SplittableRandom(trial.seed());
        Network network = new Network(trial.world().delay(), trial.faults().loss(), random.split());
        this.trial = trial;
        this.tally = new Tally(trial);
        this.clock = network.clock();
        this.origins = random.split();
        this.order = new ArrayList<>(IntStream.range(0, trial.players()).boxed().toList());
        Collections.shuffle(order, new Random(random.nextLong()));
        BitSet droppers = new BitSet();
        BitSet freeRiders = new BitSet();
        order.subList(0, count(trial.faults().droppers())).forEach(droppers::set);
        order.subList(order.size() - count(trial.faults().freeRiders()), order.size())
                .forEach(freeRiders::set);
        if (trial.protocol() == Protocol.DEFAULT) {
            population = new Agents(trial, network, tally, droppers, freeRiders, random);
        } else {
            droppers.or(freeRiders);
            population = new Study(trial, clock, tally, droppers, random);
        }
    }

    Spread play() {
        int events = trial.load().events();
        for (int number = 0; number < events; number++) {
            int event = number;
            clock.at(timeOf(event), () -> broadcast(event));
        }
        long crashAt = timeOf(events / 2) + 1;
        clock.at(crashAt - DOOMED_NANOS, this::chooseVictims);
        clock.at(crashAt, () -> doomed.stream().forEach(population::crash));
        clock.runUntil(timeOf(events - 1) + Tally.DEADLINE_NANOS);
        return tally.spread(doomed);
    }

    private void broadcast(int event) {
        int origin = origins.nextInt(trial.players());
        while (doomed.get(origin)) {
            origin = origins.nextInt(trial.players());
        }
        population.broadcast(origin, tally.sent(event, origin, clock.now()));
    }

    private void chooseVictims() {
        order.stream()
                .sorted(Comparator.comparingInt(player -> -tally.links(player)))
                .limit(Math.min(count(trial.faults().crash()), trial.players() - 1))
                .forEach(doomed::set);
    }

    private long timeOf(int event) {
        return FIRST_EVENT_AT + Math.round(event * 1e9 / trial.load().perSecond());
    }

    private int count(double share) {
        return (int) Math.round(share * trial.players());
    }
}

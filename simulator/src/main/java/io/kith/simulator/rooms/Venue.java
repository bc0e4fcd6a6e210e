package io.kith.simulator.rooms;

import io.kith.protocol.crypto.Suite;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Network;
import io.kith.simulator.network.Scheduler;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/** A network for one room: players scattered over a plane, paths that can be cut, and sides that can be split. */
final class Venue {
    private static final int SITES = 128;

    final Network network;
    final Scheduler clock;
    final SplittableRandom random;
    final Suite suite;

    private final double[][] places = new double[SITES][];
    private final Set<Host> farSide = new HashSet<>();
    private final Map<Host, Set<Host>> cut = new HashMap<>();
    private int hosts;

    /** @param spreadMillis the side of the plane, in one-way delay. Each end's access link adds a twentieth of it */
    Venue(long seed, double loss, double spreadMillis, Suite suite) {
        this.random = new SplittableRandom(seed);
        this.suite = suite;
        Arrays.setAll(places, site -> new double[] {random.nextDouble(spreadMillis), random.nextDouble(spreadMillis)});
        this.network = new Network(
                (from, to) -> (long) (1e6
                        * (spreadMillis / 10
                                + Math.sqrt(square(places[from][0] - places[to][0])
                                        + square(places[from][1] - places[to][1])))),
                loss,
                random.split());
        this.clock = network.clock();
        network.setTap((from, to, datagram) -> (farSide.isEmpty() || farSide.contains(from) == farSide.contains(to))
                && (cut.isEmpty() || !cut.getOrDefault(from, Set.of()).contains(to)));
    }

    Host addHost(long uplinkBytesPerSecond) {
        return network.addHost(hosts++ % SITES, uplinkBytesPerSecond);
    }

    void run(long nanos) {
        clock.runUntil(clock.now() + nanos);
    }

    /** False if the time ran out first. */
    boolean runUntil(BooleanSupplier condition, long stepNanos, long mostNanos) {
        for (long end = clock.now() + mostNanos; !condition.getAsBoolean(); run(stepNanos)) {
            if (clock.now() >= end) {
                return false;
            }
        }
        return true;
    }

    /** Adds these to the far side of a split. */
    void split(Collection<VirtualMember> side) {
        side.forEach(member -> farSide.add(member.host));
    }

    boolean isFar(VirtualMember member) {
        return farSide.contains(member.host);
    }

    void heal() {
        farSide.clear();
    }

    /** The two have no direct path, for good. */
    void cut(Host one, Host other) {
        cut.computeIfAbsent(one, unused -> new HashSet<>()).add(other);
        cut.computeIfAbsent(other, unused -> new HashSet<>()).add(one);
    }

    private static double square(double value) {
        return value * value;
    }
}

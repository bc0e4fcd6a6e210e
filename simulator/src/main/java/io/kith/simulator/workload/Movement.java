package io.kith.simulator.workload;

import java.util.List;

/** The players' names and tracks, in the same order. The earliest waypoint is at time 0. */
record Movement(List<String> names, List<Track> tracks) {
    long lengthNanos() {
        return tracks.stream().mapToLong(Track::lastAt).max().orElse(0);
    }
}

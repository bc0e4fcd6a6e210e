package io.kith.tracker.core;

import io.kith.protocol.rpc.ChannelSpec;
import java.util.Arrays;
import java.util.List;

/** Turns a distance into masks of channels. Each edge is wider for leaving than for entering. */
final class Ranges {
    private final int[] bits;
    private final double[] radii;
    private final double widest;

    Ranges(List<ChannelSpec> channels) {
        bits = channels.stream().mapToInt(channel -> 1 << channel.getNumber()).toArray();
        radii = channels.stream().mapToDouble(ChannelSpec::getRadius).toArray();
        widest = Arrays.stream(radii).max().orElseThrow();
    }

    /** Beyond this distance both masks are empty. */
    double reach() {
        return widest * Tuning.NEAR_EXIT;
    }

    int audience(int held, double distance, double closestApproach) {
        int mask = 0;
        for (int i = 0; i < bits.length; i++) {
            boolean enters = closestApproach <= radii[i] && distance <= radii[i] * Tuning.EARLIEST_ENTRY;
            boolean stays = (held & bits[i]) != 0 && distance <= radii[i] * Tuning.AUDIENCE_EXIT;
            mask |= enters || stays ? bits[i] : 0;
        }
        return mask;
    }

    int near(int held, double distance) {
        int mask = 0;
        for (int i = 0; i < bits.length; i++) {
            double edge = (held & bits[i]) == 0 ? Tuning.NEAR_ENTRY : Tuning.NEAR_EXIT;
            mask |= distance <= radii[i] * edge ? bits[i] : 0;
        }
        return mask;
    }
}

package io.kith.tracker.core;

import io.kith.protocol.rpc.ChannelSpec;
import java.util.Arrays;
import java.util.List;

/** Turns a pair's course into masks of channels. Each edge is wider for leaving than for entering. */
final class Ranges {
    private final int[] bits;
    private final double[] radii;
    private final double widest;

    Ranges(List<ChannelSpec> channels) {
        List<ChannelSpec> ofAreas =
                channels.stream().filter(channel -> !channel.getGroup()).toList();
        bits = ofAreas.stream().mapToInt(channel -> 1 << channel.getNumber()).toArray();
        radii = ofAreas.stream().mapToDouble(ChannelSpec::getRadius).toArray();
        widest = Arrays.stream(radii).max().orElse(Tuning.SMALLEST_RADIUS);
    }

    double widest() {
        return widest;
    }

    /** Beyond this distance both masks are empty. */
    double reach() {
        return widest * Tuning.NEAR_EXIT;
    }

    int audience(int held, Course course) {
        int mask = 0;
        for (int i = 0; i < bits.length; i++) {
            boolean stays = (held & bits[i]) != 0 && course.within(radii[i] * Tuning.AUDIENCE_EXIT);
            if (stays || secondsUntilEntry(radii[i], course) == 0) {
                mask |= bits[i];
            }
        }
        return mask;
    }

    int near(int held, Course course) {
        int mask = 0;
        for (int i = 0; i < bits.length; i++) {
            double edge = (held & bits[i]) == 0 ? Tuning.NEAR_ENTRY : Tuning.NEAR_EXIT;
            mask |= course.within(radii[i] * edge) ? bits[i] : 0;
        }
        return mask;
    }

    /** How long a pair on this course takes to come within the radius of any of these channels. */
    double secondsUntilWithin(int channels, Course course) {
        double seconds = Double.POSITIVE_INFINITY;
        for (int i = 0; i < bits.length; i++) {
            if ((channels & bits[i]) != 0) {
                seconds = Math.min(seconds, course.secondsUntilWithin(radii[i]));
            }
        }
        return seconds;
    }

    /** How long a pair on this course keeps these masks. */
    double secondsUnchanged(int audience, int near, Course course) {
        double seconds = course.holdsSeconds();
        for (int i = 0; i < bits.length; i++) {
            seconds = Math.min(
                    seconds,
                    (near & bits[i]) == 0
                            ? course.secondsUntilWithin(radii[i] * Tuning.NEAR_ENTRY)
                            : course.secondsUntilBeyond(radii[i] * Tuning.NEAR_EXIT));
            seconds = Math.min(
                    seconds,
                    (audience & bits[i]) == 0
                            ? secondsUntilEntry(radii[i], course)
                            : course.secondsUntilBeyond(radii[i] * Tuning.AUDIENCE_EXIT));
        }
        return seconds;
    }

    /** How long those out of reach take to come near, if they are no faster. One that is faster looks sooner itself. */
    double secondsUnsurprised(double speed) {
        return speed == 0 ? Double.POSITIVE_INFINITY : (reach() - widest * Tuning.NEAR_ENTRY) / (2 * speed);
    }

    private static double secondsUntilEntry(double radius, Course course) {
        return Math.max(
                course.secondsUntilWithin(radius) - Tuning.LOOK_AHEAD_SECONDS,
                course.secondsUntilWithin(radius * Tuning.EARLIEST_ENTRY));
    }
}

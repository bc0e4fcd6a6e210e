package io.kith.tracker.core;

import io.kith.protocol.Limits;
import io.kith.protocol.rpc.ChannelSpec;
import java.util.List;

/** Grades a receiver's distance, in each channel's bands and in eighths of the widest radius. Both grades are sticky. */
final class Gradient {
    private static final int BAND_BITS = 2;
    private static final int BAND_MASK = (1 << BAND_BITS) - 1;
    private static final int STEPS = 8;

    private final List<ChannelSpec> banded;
    private final double step;

    Gradient(List<ChannelSpec> channels, double widest) {
        banded = channels.stream()
                .filter(channel -> channel.getBandEdgesCount() > 0)
                .toList();
        step = widest / STEPS;
    }

    static boolean anyNearer(int bands, int than) {
        for (int channel = 0; channel < Limits.CHANNELS; channel++) {
            if (band(bands, channel) < band(than, channel)) {
                return true;
            }
        }
        return false;
    }

    void grade(Contact contact, Course course, long now) {
        if (contact.audience == 0) {
            return;
        }
        // A group mate is kept wherever it is, so it is never the most remote.
        boolean graded = contact.owner.wantsRemoteness && contact.bond == 0;
        contact.setDistance(bands(contact, course), graded ? remoteness(contact.remoteness, course) : 0, now);
    }

    /** How long it will be before the receiver is owed a faster rate. */
    double secondsUntilNearer(Contact contact, Course course) {
        double seconds = Double.POSITIVE_INFINITY;
        for (int i = 0; i < banded.size(); i++) {
            ChannelSpec channel = banded.get(i);
            int band = band(contact.bands, channel.getNumber());
            if (band > 0) {
                seconds = Math.min(seconds, course.secondsUntilWithin(channel.getBandEdges(band - 1)));
            }
        }
        return seconds;
    }

    private int bands(Contact contact, Course course) {
        int bands = 0;
        for (int i = 0; i < banded.size(); i++) {
            ChannelSpec channel = banded.get(i);
            if ((contact.audience >> channel.getNumber() & 1) != 0) {
                int held = band(contact.bands, channel.getNumber());
                int band = 0;
                while (band < channel.getBandEdgesCount()
                        && !course.within(channel.getBandEdges(band) * (band < held ? 1 : Tuning.BAND_EXIT))) {
                    band++;
                }
                bands |= band << (BAND_BITS * channel.getNumber());
            }
        }
        return bands;
    }

    private int remoteness(int held, Course course) {
        double steps = course.distance() / step;
        boolean stays = steps >= held - Tuning.REMOTENESS_MARGIN && steps < held + 1 + Tuning.REMOTENESS_MARGIN;
        return stays ? held : (int) Math.min(steps, STEPS - 1);
    }

    private static int band(int bands, int channel) {
        return bands >>> (BAND_BITS * channel) & BAND_MASK;
    }
}

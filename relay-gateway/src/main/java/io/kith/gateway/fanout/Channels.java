package io.kith.gateway.fanout;

import io.kith.protocol.Limits;
import io.kith.protocol.rpc.ChannelSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A world's channels, by number. */
final class Channels {
    private final @Nullable Channel[] byNumber = new Channel[Limits.CHANNELS];

    /**
     * @param channelsBelow how many of the world's channels have a lower priority
     * @param holdNanos the longest that an update waits for company
     */
    record Channel(int maxBytesPerSecond, int channelsBelow, long holdNanos) {}

    Channels(List<ChannelSpec> specs) {
        for (ChannelSpec spec : specs) {
            long below = specs.stream()
                    .filter(other -> other.getPriority() < spec.getPriority())
                    .count();
            if (exists(spec.getNumber())) {
                byNumber[spec.getNumber()] =
                        new Channel(spec.getMaxBytesPerSecond(), (int) below, 1000L * spec.getHoldMicros());
            }
        }
    }

    /** Whether any world could have a channel with this number. */
    static boolean exists(int number) {
        return number >= 0 && number < Limits.CHANNELS;
    }

    /** The number must be one that {@link #exists}. */
    @Nullable
    Channel get(int number) {
        return byNumber[number];
    }
}

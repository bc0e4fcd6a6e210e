package io.kith.agent.mesh;

import io.kith.protocol.Limits;
import io.kith.protocol.rpc.ChannelSpec;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The world's channels, by number. */
public final class Channels {
    private final @Nullable ChannelSpec[] byNumber = new ChannelSpec[Limits.CHANNELS];

    public void replace(List<ChannelSpec> channels) {
        Arrays.fill(byNumber, null);
        channels.forEach(channel -> byNumber[channel.getNumber()] = channel);
    }

    /** Null for any number that names no channel. */
    public @Nullable ChannelSpec get(int number) {
        return number >= 0 && number < byNumber.length ? byNumber[number] : null;
    }

    /** Until when an update may wait for others to share its datagram. */
    public static long holdUntil(ChannelSpec channel, long now) {
        return now + 1000L * channel.getHoldMicros();
    }
}

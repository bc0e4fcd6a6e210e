package io.kith.simulator.workload;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What kind of game the players are in. */
public enum Profile {
    /** One steady stream of large updates. */
    PAPER(1000, 10),
    /** Small updates, voice to those who are near, and voice to a party. */
    SOCIAL(80, 20);

    private static final int VOICE_BYTES = 80;
    private static final double VOICE_PER_SECOND = 50;
    private static final double VOICE_SHARE_OF_RADIUS = 0.1;

    private final int stateBytes;
    private final double statePerSecond;

    Profile(int stateBytes, double statePerSecond) {
        this.stateBytes = stateBytes;
        this.statePerSecond = statePerSecond;
    }

    /** State comes first. Its size and rate are the profile's own where they are null. */
    List<Channel> channels(double radius, @Nullable Integer bytes, @Nullable Double perSecond) {
        Channel state = new Channel(
                0,
                Channel.Kind.STATE,
                radius,
                bytes == null ? stateBytes : bytes,
                perSecond == null ? statePerSecond : perSecond);
        return switch (this) {
            case PAPER -> List.of(state);
            case SOCIAL ->
                List.of(
                        state,
                        new Channel(
                                1, Channel.Kind.VOICE, VOICE_SHARE_OF_RADIUS * radius, VOICE_BYTES, VOICE_PER_SECOND),
                        new Channel(2, Channel.Kind.PARTY, Parties.ROOM_RADIUS, VOICE_BYTES, VOICE_PER_SECOND));
        };
    }
}

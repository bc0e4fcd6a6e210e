package io.kith.simulator.workload;

import io.kith.protocol.time.Nanos;
import java.util.List;
import java.util.SplittableRandom;

/** Steps through one player's voice packets. Spurts and silences have exponential lengths, and a spurt one channel. */
public final class Talk {
    private static final double MEAN_SPURT_SECONDS = 2;
    private static final double SHARE_OF_TIME = 0.2;
    private static final double MEAN_SILENCE_SECONDS = MEAN_SPURT_SECONDS * (1 - SHARE_OF_TIME) / SHARE_OF_TIME;

    private final List<Channel> voices;
    private final Player player;
    private final SplittableRandom random;
    private long nextAt = Nanos.NEVER;
    private int voice;
    private long packetsLeft;
    private boolean opening;

    Talk(List<Channel> voices, Player player, SplittableRandom random) {
        this.voices = voices;
        this.player = player;
        this.random = random;
        if (!voices.isEmpty() && player.connectAt() != Nanos.NEVER) {
            // As likely to be talking at its first moment as at any other, so a short run has its share too.
            beginSpurt(player.firstUpdateAt() + (random.nextDouble() < SHARE_OF_TIME ? 0 : silenceNanos()));
        }
    }

    /** When the next packet is due; {@link Nanos#NEVER} if there is none, and then nothing else may be called. */
    public long nextAt() {
        return player.isInMatch(nextAt) ? nextAt : Nanos.NEVER;
    }

    public Channel channel() {
        return voices.get(voice);
    }

    public boolean opensSpurt() {
        return opening;
    }

    public void advance() {
        nextAt += channel().intervalNanos();
        opening = false;
        if (--packetsLeft == 0) {
            beginSpurt(nextAt + silenceNanos());
        }
    }

    private void beginSpurt(long at) {
        nextAt = at;
        opening = true;
        voice = random.nextInt(voices.size());
        packetsLeft = Math.max(
                1, Math.round(exponential(MEAN_SPURT_SECONDS) * channel().perSecond()));
    }

    private long silenceNanos() {
        return Math.round(1e9 * exponential(MEAN_SILENCE_SECONDS));
    }

    private double exponential(double mean) {
        return -mean * StrictMath.log1p(-random.nextDouble());
    }
}

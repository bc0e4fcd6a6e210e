package io.kith.protocol.time;

/** Thins a stream to a share of its updates, as evenly spaced as they can be. */
public final class Turns {
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private double credit;

    /** Streams with different serials take their turns at different moments, whatever the numbers are. */
    public Turns(long serial) {
        credit = serial * GOLDEN_RATIO % 1;
    }

    /** Says yes to this share of the calls. */
    public boolean take(double share) {
        credit += share;
        boolean taken = credit >= 1;
        credit -= taken ? 1 : 0;
        return taken;
    }
}

package io.kith.gateway.budget;

/** One stream as a {@link Budget} sees it: what it asks for, how it ranks, and whose turn it is. */
public final class Flow {
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    final Rate demand = new Rate();
    double rank;
    boolean listed;
    private double turn;

    /** Flows with different serials take their turns at different moments. */
    public Flow(long serial) {
        this.turn = serial * GOLDEN_RATIO % 1;
    }

    /** Says yes to {@code share} of the calls, as evenly spaced as they can be. */
    boolean takesTurn(double share) {
        turn += share;
        if (turn < 1) {
            return false;
        }
        turn--;
        return true;
    }
}

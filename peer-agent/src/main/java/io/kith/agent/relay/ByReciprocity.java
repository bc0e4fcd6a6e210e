package io.kith.agent.relay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Answers at once. When there is too little for all, sources with a higher reciprocity index displace the others. */
public final class ByReciprocity implements RelayPolicy {
    /** Every displacement costs the gateway some copies, so a nearly equal index is not reason enough. */
    private static final double INCUMBENT_ADVANTAGE = 0.02;

    private static final Comparator<Claim> HIGHEST_FIRST =
            Comparator.comparingDouble(Claim::rank).reversed();

    private record Claim(int loan, int copies, double rank) {}

    @Override
    public boolean allocate(List<Loan> loans, long lendableBytesPerSecond, long now) {
        List<Claim> claims = new ArrayList<>();
        for (int i = 0; i < loans.size(); i++) {
            Loan loan = loans.get(i);
            claims.add(new Claim(i, loan.granted(), rankOfHeld(loan)));
            claims.add(new Claim(i, loan.asked() - loan.granted(), rankOfWanted(loan)));
        }
        claims.sort(HIGHEST_FIRST);
        int[] grants = new int[loans.size()];
        long left = lendableBytesPerSecond;
        for (Claim claim : claims) {
            int cost = loans.get(claim.loan).copyBytesPerSecond();
            int copies = (int) Math.min(claim.copies, left / cost);
            grants[claim.loan] += copies;
            left -= (long) copies * cost;
        }
        for (int i = 0; i < grants.length; i++) {
            loans.get(i).grant(grants[i], now);
        }
        return true;
    }

    @Override
    public boolean ranksAtOnce() {
        return true;
    }

    @Override
    public long yieldableBytesPerSecond(List<Loan> loans, Loan loan) {
        long yieldable = 0;
        for (Loan other : loans) {
            yieldable += rankOfHeld(other) < rankOfWanted(loan) ? other.grantedBytesPerSecond() : 0;
        }
        return yieldable;
    }

    @Override
    public long heldByTakersBytesPerSecond(List<Loan> loans) {
        long held = 0;
        for (Loan loan : loans) {
            held += loan.source().isRated() && loan.source().index() < INCUMBENT_ADVANTAGE
                    ? loan.grantedBytesPerSecond()
                    : 0;
        }
        return held;
    }

    private static double rankOfHeld(Loan loan) {
        return loan.source().index() + INCUMBENT_ADVANTAGE;
    }

    /** A source whose standing has yet to come gets only what is spare: most who ask are well below the neutral ½. */
    private static double rankOfWanted(Loan loan) {
        return loan.source().isRated() ? loan.source().index() : -1;
    }
}

package io.kith.agent.relay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Answers at once. When there is too little for all, sources with a higher reciprocity index displace the others. */
public final class ByReciprocity implements RelayPolicy {
    /** Every displacement costs the gateway some copies, so a nearly equal index is not reason enough. */
    private static final double INCUMBENT_ADVANTAGE = 0.05;

    private static final Comparator<Claim> HIGHEST_FIRST =
            Comparator.comparingDouble(Claim::rank).reversed();

    private record Claim(int loan, int copies, double rank) {}

    @Override
    public boolean allocate(List<Loan> loans, long lendableBytesPerSecond, long now) {
        List<Claim> claims = new ArrayList<>();
        for (int i = 0; i < loans.size(); i++) {
            Loan loan = loans.get(i);
            double index = loan.source().index();
            claims.add(new Claim(i, loan.granted(), index + INCUMBENT_ADVANTAGE));
            claims.add(new Claim(i, loan.asked() - loan.granted(), index));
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
}

package io.kith.simulator.baselines;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.relay.Loan;
import io.kith.agent.relay.RelayPolicy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/** Algorithm 2 of the same paper: at the start of each slot, serves requests in falling order of the source's index. */
final class PaperRelay implements RelayPolicy {
    private final long slotNanos;
    private final ToDoubleFunction<Loan> rank;
    private long slotAt;

    private record Ranked(Loan loan, double rank) {}

    PaperRelay(long slotNanos, ToDoubleFunction<Loan> rank, RandomGenerator random) {
        this.slotNanos = slotNanos;
        this.rank = rank;
        this.slotAt = random.nextLong(slotNanos);
    }

    @Override
    public boolean allocate(List<Loan> loans, long lendableBytesPerSecond, long now) {
        // Slots that passed with no requests are skipped, and their phase is kept.
        boolean starting = now >= slotAt && (now - slotAt) % slotNanos < millis(100);
        if (now >= slotAt) {
            slotAt += ((now - slotAt) / slotNanos + 1) * slotNanos;
        }
        // Within a slot grants stand, unless the relay's own stream has eaten more than its reserve.
        long left = lendableBytesPerSecond
                + (starting || lendableBytesPerSecond == 0
                        ? 0
                        : (long) PaperSource.RESERVE * loans.get(0).copyBytesPerSecond());
        if (!starting && loans.stream().mapToLong(Loan::grantedBytesPerSecond).sum() <= left) {
            return false;
        }
        List<Ranked> order = new ArrayList<>(loans.stream()
                .map(loan -> new Ranked(loan, rank.applyAsDouble(loan)))
                .toList());
        order.sort(Comparator.comparingDouble(Ranked::rank).reversed());
        for (Ranked ranked : order) {
            Loan loan = ranked.loan;
            loan.grant((int) Math.min(starting ? loan.asked() : loan.granted(), left / loan.copyBytesPerSecond()), now);
            left -= loan.grantedBytesPerSecond();
        }
        return starting;
    }
}

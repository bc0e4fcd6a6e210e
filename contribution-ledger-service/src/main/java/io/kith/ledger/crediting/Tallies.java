package io.kith.ledger.crediting;

import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** Finds what is new in running totals, so that a report counts once however often and in whatever order it comes. */
public final class Tallies {
    /** A reporter gives up a tally within minutes of its last answer. The rest is room for outages. */
    public static final Duration MEMORY = Duration.ofDays(1);

    /** Expiry moves in steps, so that most updates leave the index on it alone. */
    private static final long EXPIRY_STEP_MILLIS = Duration.ofHours(1).toMillis();

    private final Map<Tally.Key, Tally> tallies;
    private final Consumer<Verdict> verdicts;

    /** Reads and writes {@code tallies}, which must hold whatever is remembered under the keys of each report. */
    public Tallies(Map<Tally.Key, Tally> tallies, Consumer<Verdict> verdicts) {
        this.tallies = tallies;
        this.verdicts = verdicts;
    }

    /** Adds what is new to {@code posting}. The time is since 1970, on the clock by which tokens are dated. */
    public void count(Report report, long nowMillis, Posting posting) {
        for (int i = 0; i < report.selfDealing(); i++) {
            verdicts.accept(Verdict.SELF_DEALING);
        }
        for (Claim claim : report.claims()) {
            verdicts.accept(count(claim, nowMillis, posting));
        }
    }

    private Verdict count(Claim claim, long nowMillis, Posting posting) {
        Tally known = tallies.get(claim.key());
        if (known != null && known.subject() != claim.subject()) {
            return Verdict.RENAMED;
        }
        long counted = known == null ? 0 : known.bytes();
        long claimed = Math.max(0, claim.bytes() - counted);
        long granted = claimed;
        if (claim instanceof Claim.Relayed relayed) {
            granted = fitUnder(relayed.ceiling(), claimed, nowMillis);
            posting.addFlow(relayed.pair(), relayed.side().flow(granted));
        } else if (claim instanceof Claim.Gateway gateway) {
            posting.addGatewayBytes(gateway.player(), granted);
        }
        // A repeat renews the tally too: its reporter evidently still holds it.
        if (counted + granted > 0) {
            keep(claim.key(), claim.subject(), counted + granted, nowMillis);
        }
        if (claimed == 0) {
            return Verdict.REPEATED;
        }
        return granted < claimed ? Verdict.CAPPED : Verdict.COUNTED;
    }

    private long fitUnder(Claim.Ceiling ceiling, long bytes, long nowMillis) {
        Tally sum = tallies.get(ceiling.sum());
        // A missing sum may have been forgotten. Taking it to have been full back then means that waiting gains
        // nothing.
        long used = sum == null ? ceiling.bytesAt(nowMillis - MEMORY.toMillis()) : sum.bytes();
        long granted = Math.min(bytes, Math.max(0, ceiling.bytesAt(nowMillis) - used));
        if (granted > 0) {
            keep(ceiling.sum(), 0, used + granted, nowMillis);
        }
        return granted;
    }

    private void keep(Tally.Key key, long subject, long bytes, long nowMillis) {
        long steps = Math.floorDiv(nowMillis + MEMORY.toMillis(), EXPIRY_STEP_MILLIS) + 1;
        tallies.put(key, new Tally(subject, bytes, steps * EXPIRY_STEP_MILLIS));
    }
}

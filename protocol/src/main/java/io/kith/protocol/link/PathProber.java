package io.kith.protocol.link;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.time.Nanos;
import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.Coordinate;
import io.kith.protocol.wire.Frame;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds an address at which the other end answers, and keeps it alive. An address is used only once it has echoed a
 * random challenge; until then it gets a few small probes. The one in use gives way only to a better {@linkplain
 * AddressKind kind}, or when it fails a {@linkplain #check check}, so two that both work never take turns.
 */
public final class PathProber {
    /** Below the 30 s after which strict NATs forget a UDP mapping. */
    static final long KEEPALIVE_NANOS = seconds(20);

    private static final long FIRST_PAUSE_NANOS = seconds(5);
    private static final long LONGEST_PAUSE_NANOS = seconds(120);
    private static final int MOST_OFFERED = 8;

    /** Leaves room for the address that a symmetric NAT turns out to use, which nobody could offer. */
    private static final int MOST_PROBES = MOST_OFFERED + 4;

    private static final long UNMEASURED_NANOS = millis(300);

    /** A first round trip this long may have been a pause at either end, so it is measured again at once. */
    private static final long DOUBTFUL_NANOS = seconds(1);

    private static final long CHECK_SLACK_NANOS = millis(30);

    private final Station station;
    private final List<Probe> probes = new ArrayList<>(1);
    private final TokenBucket strangers = new TokenBucket(1, 3);
    private List<InetSocketAddress> offered = List.of();
    private @Nullable InetSocketAddress address;
    private @Nullable InetSocketAddress alternative;
    private @Nullable InetSocketAddress measured;
    private @Nullable Answer standby;
    private long checkEndsAt = Nanos.NEVER;
    private boolean overdue;
    private long nextRoundAt = Nanos.NEVER;
    private long pauseNanos = FIRST_PAUSE_NANOS;
    private long roundTripNanos = UNMEASURED_NANOS;
    private boolean fullSize;
    private Coordinate coordinate = Coordinate.UNKNOWN;

    private record Answer(InetSocketAddress from, long roundTripNanos) {}

    PathProber(Station station) {
        this.station = station;
    }

    /** The address that has answered, if any. */
    public @Nullable InetSocketAddress address() {
        return address;
    }

    /** The latest other address that answered while this one did. */
    public @Nullable InetSocketAddress alternative() {
        return alternative;
    }

    /** Whether the address in use has failed a check, and has been silent since. */
    public boolean isOverdue() {
        return overdue;
    }

    /** A cautious guess until a challenge has been answered. */
    public long roundTripNanos() {
        return roundTripNanos;
    }

    /** The other end's coordinate, as it last told it. */
    public Coordinate coordinate() {
        return coordinate;
    }

    /** Replaces the addresses to try. The one in use stays in use, unless this takes back its offer. */
    public void offer(List<InetSocketAddress> addresses, long now) {
        InetSocketAddress inUse = address;
        if (inUse != null && offered.contains(inUse) && !addresses.contains(inUse)) {
            use(null);
        }
        offered = addresses.stream().limit(MOST_OFFERED).toList();
        pauseNanos = FIRST_PAUSE_NANOS;
        startOffered(now);
    }

    /** Forgets every address. */
    public void withdraw() {
        offered = List.of();
        use(null);
        probes.clear();
        nextRoundAt = Nanos.NEVER;
    }

    /** This end has moved, so every address must answer again. */
    public void reopen(long now) {
        InetSocketAddress former = address;
        use(null);
        probes.clear();
        offer(offered, now);
        if (former != null) {
            start(former, false, now);
        }
    }

    /** Updates did not get through. The path may pass only small datagrams, so it must now answer a full one. */
    public void distrust(long now) {
        InetSocketAddress suspect = address;
        if (suspect != null) {
            use(null);
            fullSize = true;
            probes.remove(probeOf(suspect));
            start(suspect, true, now);
        }
    }

    /** Challenges the address in use. If that is silent for a round trip, any other that answers replaces it. */
    public void check(long now) {
        InetSocketAddress inUse = address;
        if (inUse != null && checkEndsAt == Nanos.NEVER && !overdue) {
            checkEndsAt = now + roundTripNanos + roundTripNanos / 4 + CHECK_SLACK_NANOS;
            start(inUse, false, now);
        }
    }

    /** A fresh, authentic datagram came from here. */
    void heard(InetSocketAddress from, long now) {
        if (from.equals(address)) {
            Probe check = checkEndsAt != Nanos.NEVER || overdue ? probeOf(from) : null;
            if (check != null) {
                check.settle(now);
            }
            // Where the caller reuses one instance for an address, this keeps a single copy of it in the cache.
            confirm(from, now);
            return;
        }
        Probe probe = probeOf(from);
        if (probe != null && !probe.isSpent()) {
            probe.hasten(now);
            check(now);
        } else if ((probe == null || (!probe.isSettled() && !probe.padded)) && strangers.take(1, now)) {
            start(from, false, now);
            check(now);
        }
    }

    void challenged(Frame.Challenge challenge) {
        coordinate = Coordinate.unpack(challenge.coordinate());
    }

    void answered(Frame.Response response, long now) {
        for (Probe probe : probes) {
            long sample = probe.roundTripNanos(response, now);
            if (sample >= 0) {
                coordinate = Coordinate.unpack(response.coordinate());
                answered(probe, new Answer(probe.to, sample), now);
                return;
            }
        }
    }

    long dueAt() {
        if (probes.isEmpty()) {
            return Math.min(checkEndsAt, nextRoundAt);
        }
        long due = checkEndsAt;
        for (Probe probe : probes) {
            due = Math.min(due, probe.dueAt());
        }
        return due;
    }

    /** Gives each challenge that is due to {@code send}. */
    void probe(long now, BiConsumer<InetSocketAddress, Frame> send) {
        if (now >= checkEndsAt) {
            failCheck(now);
        }
        if (probes.isEmpty() && now >= nextRoundAt) {
            nextRoundAt = Nanos.NEVER;
            (address == null ? offered : List.of(address)).forEach(candidate -> start(candidate, false, now));
        }
        for (Iterator<Probe> each = probes.iterator(); each.hasNext(); ) {
            Probe probe = each.next();
            if (probe.dueAt() <= now && probe.isSpent()) {
                each.remove();
                ended(probe, now);
            } else if (probe.dueAt() <= now) {
                send.accept(probe.to, probe.next(station.coordinate().pack(), now));
            }
        }
    }

    private void answered(Probe probe, Answer answer, long now) {
        InetSocketAddress inUse = address;
        if (fullSize && !probe.padded) {
            // Only an address that has answered is sent anything large.
            probes.remove(probe);
            start(probe.to, true, now);
        } else if (inUse == null || overdue || probe.to.equals(inUse)) {
            adopt(answer, now);
        } else if (checkEndsAt == Nanos.NEVER && AddressKind.isBetter(probe.to, inUse)) {
            upgrade(answer, inUse, now);
        } else {
            probe.settle(now);
            alternative = probe.to;
            standby = checkEndsAt == Nanos.NEVER ? null : answer;
        }
    }

    private void adopt(Answer answer, long now) {
        long sample = answer.roundTripNanos();
        boolean first = !answer.from().equals(measured);
        // Queues only ever add to a sample, so a lower one is believed at once.
        roundTripNanos = first ? sample : Math.min(sample, (3 * roundTripNanos + sample) / 4);
        measured = answer.from();
        station.learn(roundTripNanos, coordinate);
        if (!answer.from().equals(address)) {
            use(answer.from());
            probes.stream()
                    .filter(other -> !AddressKind.isBetter(other.to, answer.from()))
                    .forEach(other -> other.settle(now));
        }
        probes.remove(probeOf(answer.from()));
        fullSize = false;
        pauseNanos = FIRST_PAUSE_NANOS;
        confirm(answer.from(), now);
        if (first && sample > DOUBTFUL_NANOS) {
            start(answer.from(), false, now);
        }
    }

    private void failCheck(long now) {
        Answer next = standby;
        checkEndsAt = Nanos.NEVER;
        if (next == null) {
            overdue = true;
            startOffered(now);
        } else {
            adopt(next, now);
        }
    }

    private void confirm(InetSocketAddress inUse, long now) {
        Answer waiting = standby;
        address = inUse;
        endCheck();
        // The ends wait for different times, so that one exchange serves both.
        nextRoundAt = now + KEEPALIVE_NANOS + (now & 0x7fff_ffffL);
        if (waiting != null && AddressKind.isBetter(waiting.from(), inUse)) {
            upgrade(waiting, inUse, now);
        }
    }

    /** Never during a check, which tells whether the other end has gained an address or has moved. */
    private void upgrade(Answer better, InetSocketAddress former, long now) {
        adopt(better, now);
        alternative = former;
    }

    private void use(@Nullable InetSocketAddress next) {
        address = next;
        alternative = null;
        endCheck();
    }

    private void endCheck() {
        checkEndsAt = Nanos.NEVER;
        overdue = false;
        standby = null;
    }

    private void ended(Probe probe, long now) {
        if (!probe.isSettled() && probe.to.equals(address)) {
            use(null);
        }
        if (address == null && probes.isEmpty()) {
            nextRoundAt = offered.isEmpty() ? Nanos.NEVER : now + pauseNanos;
            pauseNanos = Math.min(2 * pauseNanos, LONGEST_PAUSE_NANOS);
        }
    }

    private void startOffered(long now) {
        for (InetSocketAddress candidate : offered) {
            if (!candidate.equals(address)) {
                start(candidate, false, now);
            }
        }
    }

    private void start(InetSocketAddress to, boolean padded, long now) {
        probes.removeIf(probe -> probe.isSpent() && probe.to.equals(to));
        if (probeOf(to) == null && probes.size() < MOST_PROBES) {
            probes.add(new Probe(to, padded, station.random.nextLong(), now));
        }
    }

    private @Nullable Probe probeOf(InetSocketAddress to) {
        for (Probe probe : probes) {
            if (probe.to.equals(to)) {
                return probe;
            }
        }
        return null;
    }
}

package io.kith.protocol.link;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.time.Nanos;
import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.Coordinate;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Frame;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds an address at which the other end answers, and keeps it alive. An address is used only once it has echoed a
 * random challenge; until then it gets a few small probes.
 */
public final class PathProber {
    /** Below the 30 s after which strict NATs forget a UDP mapping. */
    static final long KEEPALIVE_NANOS = seconds(20);

    private static final long FIRST_RETRY_NANOS = millis(300);
    private static final int TRIES = 4;
    private static final long FIRST_PAUSE_NANOS = seconds(5);
    private static final long LONGEST_PAUSE_NANOS = seconds(120);
    private static final int MOST_ADDRESSES = 8;
    private static final long UNMEASURED_NANOS = millis(300);

    /** A first round trip this long may have been a pause at either end, so it is measured again at once. */
    private static final long DOUBTFUL_NANOS = seconds(1);

    private final Station station;
    private final List<Probe> probes = new ArrayList<>(1);
    private final TokenBucket strangers = new TokenBucket(1, 3);
    private List<InetSocketAddress> offered = List.of();
    private @Nullable InetSocketAddress address;
    private long nextRoundAt = Nanos.NEVER;
    private long pauseNanos = FIRST_PAUSE_NANOS;
    private long roundTripNanos = UNMEASURED_NANOS;
    private boolean measured;
    private boolean fullSize;
    private Coordinate coordinate = Coordinate.UNKNOWN;

    /** The challenges sent to one address. Try number i carries {@code nonce + i}, so each answer times its own. */
    private static final class Probe {
        final InetSocketAddress to;
        final long nonce;
        final long[] sentAt = new long[TRIES];
        int tries;
        long dueAt;

        Probe(InetSocketAddress to, long nonce, long dueAt) {
            this.to = to;
            this.nonce = nonce;
            this.dueAt = dueAt;
        }
    }

    PathProber(Station station) {
        this.station = station;
    }

    /** The address that has answered, if any. */
    public @Nullable InetSocketAddress address() {
        return address;
    }

    /** A cautious guess until a challenge has been answered. */
    public long roundTripNanos() {
        return roundTripNanos;
    }

    /** The other end's coordinate, as it last told it. */
    public Coordinate coordinate() {
        return coordinate;
    }

    /** Replaces the addresses to try. The one in use stays in use. */
    public void offer(List<InetSocketAddress> addresses, long now) {
        offered = addresses.stream().limit(MOST_ADDRESSES).toList();
        pauseNanos = FIRST_PAUSE_NANOS;
        for (InetSocketAddress candidate : offered) {
            if (!candidate.equals(address)) {
                start(candidate, now);
            }
        }
    }

    /** Forgets every address. */
    public void withdraw() {
        offered = List.of();
        address = null;
        probes.clear();
        nextRoundAt = Nanos.NEVER;
    }

    /** Updates did not get through. The path may pass only small datagrams, so it must now answer a full one. */
    public void distrust(long now) {
        InetSocketAddress suspect = address;
        if (suspect != null) {
            address = null;
            fullSize = true;
            probes.clear();
            start(suspect, now);
        }
    }

    /** A fresh, authentic datagram came from here. */
    void heard(InetSocketAddress from, long now) {
        if (from.equals(address)) {
            // Where the caller reuses one instance for an address, this keeps a single copy of it in the cache.
            address = from;
            // The ends wait for different times, so that one exchange serves both.
            nextRoundAt = now + KEEPALIVE_NANOS + (now & 0x7fff_ffffL);
        } else if (probeOf(from) == null && strangers.take(1, now)) {
            start(from, now);
        }
    }

    void challenged(Frame.Challenge challenge) {
        coordinate = Coordinate.unpack(challenge.coordinate());
    }

    void answered(Frame.Response response, long now) {
        for (Probe probe : probes) {
            long attempt = response.nonce() - probe.nonce;
            if (attempt >= 0 && attempt < probe.tries) {
                long sample = now - probe.sentAt[(int) attempt];
                // Queues only ever add to a sample, so a lower one is believed at once.
                roundTripNanos = measured ? Math.min(sample, (3 * roundTripNanos + sample) / 4) : sample;
                boolean doubtful = !measured && sample > DOUBTFUL_NANOS;
                measured = true;
                coordinate = Coordinate.unpack(response.coordinate());
                station.learn(roundTripNanos, coordinate);
                address = probe.to;
                fullSize = false;
                pauseNanos = FIRST_PAUSE_NANOS;
                probes.clear();
                heard(probe.to, now);
                if (doubtful) {
                    start(probe.to, now);
                }
                return;
            }
        }
    }

    long dueAt() {
        long due = probes.isEmpty() ? nextRoundAt : Nanos.NEVER;
        for (Probe probe : probes) {
            due = Math.min(due, probe.dueAt);
        }
        return due;
    }

    /** Gives each challenge that is due to {@code send}. */
    void probe(long now, BiConsumer<InetSocketAddress, Frame> send) {
        if (probes.isEmpty() && now >= nextRoundAt) {
            nextRoundAt = Nanos.NEVER;
            (address == null ? offered : List.of(address)).forEach(candidate -> start(candidate, now));
        }
        for (Iterator<Probe> each = probes.iterator(); each.hasNext(); ) {
            Probe probe = each.next();
            if (probe.dueAt > now) {
                continue;
            }
            if (probe.tries == TRIES) {
                each.remove();
                gaveUp(probe.to, now);
                continue;
            }
            int padding = fullSize ? Datagram.MAX_FRAMES_BYTES - Frame.Challenge.BARE_BYTES : 0;
            send.accept(
                    probe.to,
                    new Frame.Challenge(
                            probe.nonce + probe.tries, station.coordinate().pack(), padding));
            probe.sentAt[probe.tries] = now;
            probe.dueAt = now + (FIRST_RETRY_NANOS << Math.max(0, probe.tries - 1));
            probe.tries++;
        }
    }

    private void gaveUp(InetSocketAddress silent, long now) {
        if (silent.equals(address)) {
            address = null;
        }
        if (address == null && probes.isEmpty()) {
            nextRoundAt = offered.isEmpty() ? Nanos.NEVER : now + pauseNanos;
            pauseNanos = Math.min(2 * pauseNanos, LONGEST_PAUSE_NANOS);
        }
    }

    private void start(InetSocketAddress to, long now) {
        if (probeOf(to) == null && probes.size() < MOST_ADDRESSES) {
            probes.add(new Probe(to, station.random.nextLong(), now));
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

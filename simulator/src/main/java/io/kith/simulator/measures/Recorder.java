package io.kith.simulator.measures;

import io.kith.protocol.time.Nanos;
import io.kith.simulator.workload.Workload;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Is told what happens in a run, and works out its {@link Figures}. Players are the workload's indices, and times are
 * on its clock and never go back. One thread at a time may use it.
 */
public final class Recorder {
    /** How long a player must have been in range before it is owed updates. */
    static final long GRACE_NANOS = Nanos.seconds(1);

    /** How long an owed copy may take. */
    static final long DEADLINE_NANOS = Nanos.seconds(1);

    private static final long LATENCY_STEP_NANOS = Nanos.millis(Figures.Details.LATENCY_STEP_MS);

    private final Workload workload;
    private final Ranges ranges;
    private final Publications[] publications;
    private final long[] owedBySource;
    private final long[] deliveredBySource;
    private final long[] owedBySecond;
    private final long[] gatewayCopiesBySecond;
    private final Durations latencies = new Durations();
    private final long[] latencyHistogram = new long[(int) (DEADLINE_NANOS / LATENCY_STEP_NANOS) + 1];
    private long directCopies;
    private long relayedCopies;
    private long longestGapNanos;
    private long serverBytes;
    private long controlBytes;

    public Recorder(Workload workload) {
        this.workload = workload;
        int players = workload.players().size();
        ranges = new Ranges(workload);
        publications = new Publications[players];
        Arrays.setAll(
                publications, player -> new Publications(workload.updates().perSecond()));
        owedBySource = new long[players];
        deliveredBySource = new long[players];
        owedBySecond = new long[Math.max(1, (int) Math.ceil(workload.playSeconds()))];
        gatewayCopiesBySecond = new long[owedBySecond.length];
    }

    /** Call this before the update can reach anyone. A source's sequence numbers rise by one, and may start again. */
    public void published(int source, long sequence, long now) {
        ranges.advanceTo(now);
        ranges.refresh(source, now);
        publications[source].add(sequence, now);
        Audience audience = ranges.audience(source);
        int owed = 0;
        for (int i = 0; i < audience.size(); i++) {
            Visit visit = audience.at(i);
            boolean isOwed = visit.isOwed(now);
            visit.await(sequence, isOwed);
            owed += isOwed ? 1 : 0;
            longestGapNanos = Math.max(longestGapNanos, visit.gapNanos(now));
        }
        owedBySource[source] += owed;
        owedBySecond[second(now)] += owed;
    }

    /** A receiver's callback got an update, owed or not. */
    public void delivered(int receiver, int source, long sequence, long now, Carrier carrier) {
        ranges.advanceTo(now);
        Visit visit = ranges.audience(source).of(receiver);
        longestGapNanos = Math.max(longestGapNanos, visit.gapNanos(now));
        visit.updated(now);
        long publishedAt = publications[source].timeOf(sequence);
        if (publishedAt > now) {
            return;
        }
        long latency = now - publishedAt;
        latencies.add(latency);
        latencyHistogram[(int) Math.min(latency / LATENCY_STEP_NANOS, latencyHistogram.length - 1L)]++;
        if (latency <= DEADLINE_NANOS && visit.settle(sequence)) {
            deliveredBySource[source]++;
            directCopies += carrier == Carrier.DIRECT ? 1 : 0;
            relayedCopies += carrier == Carrier.RELAYED ? 1 : 0;
        }
    }

    /** The gateway sent this many copies of updates. Their bytes are told apart, to {@link #serverSent}. */
    public void gatewaySent(long copies, long now) {
        gatewayCopiesBySecond[second(now)] += copies;
    }

    /** Bytes on the wire from any service to a player, updates and control alike. */
    public void serverSent(long bytes) {
        serverBytes += bytes;
    }

    /** Bytes on the wire of anything but updates, from anyone. A service's are told to {@link #serverSent} too. */
    public void controlSent(long bytes) {
        controlBytes += bytes;
    }

    /** Nothing is owed to or by the player until it has {@link #recovered}, nor what was still on its way. */
    public void crashed(int player, long now) {
        ranges.advanceTo(now);
        ranges.setAliveSince(player, Nanos.NEVER);
        Audience own = ranges.audience(player);
        for (int i = 0; i < own.size(); i++) {
            cutOff(player, own.at(i), now);
        }
        for (int source = 0; source < publications.length; source++) {
            Visit visit = ranges.audience(source).find(player);
            if (visit != null) {
                cutOff(source, visit, now);
            }
        }
    }

    /** The player is back, and comes into its neighbours' range anew. */
    public void recovered(int player, long now) {
        ranges.advanceTo(now);
        ranges.setAliveSince(player, now);
    }

    /** Ends the run. */
    public Figures figures() {
        ranges.advanceTo(workload.lastLeaveAt());
        long owed = Arrays.stream(owedBySource).sum();
        long owedBytes = owed * WireCost.loneDatagramBytes(workload.updates().bytes());
        Durations firstUpdates = ranges.firstUpdates();
        return new Figures(
                owed,
                share(Arrays.stream(deliveredBySource).sum(), owed),
                share(Arrays.stream(gatewayCopiesBySecond).sum(), owed),
                share(serverBytes, owedBytes),
                share(relayedCopies, owed),
                share(directCopies, owed),
                share(Math.round(ranges.copiesBeyondUplinks()), owed),
                share(controlBytes, owedBytes),
                new Figures.Latency(latencies.percentile(50), latencies.percentile(95), latencies.percentile(99)),
                new Figures.FirstUpdate(firstUpdates.percentile(50), firstUpdates.percentile(95)),
                longestGapNanos / Nanos.millis(1),
                owedBytes,
                serverBytes,
                details());
    }

    private Figures.Details details() {
        return new Figures.Details(
                IntStream.range(0, owedBySecond.length)
                        .mapToObj(second -> share(gatewayCopiesBySecond[second], owedBySecond[second]))
                        .toList(),
                Arrays.stream(latencyHistogram).boxed().toList(),
                IntStream.range(0, owedBySource.length)
                        .mapToObj(source -> new Figures.Source(owedBySource[source], deliveredBySource[source]))
                        .toList());
    }

    private void cutOff(int source, Visit visit, long now) {
        owedBySource[source] -= publications[source].withdrawSince(now - DEADLINE_NANOS, visit);
        ranges.end(visit);
    }

    private int second(long now) {
        return (int) Math.max(0, Math.min((now - Workload.START) / Nanos.seconds(1), owedBySecond.length - 1L));
    }

    private static double share(long part, long whole) {
        return whole == 0 ? 0 : (double) part / whole;
    }
}

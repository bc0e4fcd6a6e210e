package io.kith.simulator.measures;

import io.kith.protocol.time.Nanos;
import io.kith.simulator.workload.Channel;
import java.util.Arrays;

/** What one channel's streams owe, and what has arrived of it. */
final class ChannelLog {
    private final Channel channel;
    private final Ranges ranges;
    private final Breakdown breakdown;
    private final Publications[] publications;
    private final Tally copies = new Tally();
    private final Tally spurtStarts = new Tally();
    private long longestGapNanos;

    ChannelLog(Channel channel, Presence presence, Breakdown breakdown) {
        this.channel = channel;
        this.breakdown = breakdown;
        ranges = new Ranges(presence, channel);
        publications = new Publications[presence.players()];
        Arrays.setAll(publications, player -> new Publications(channel.perSecond()));
    }

    /** Looks at who is in range now, and returns the copies a second that are owed. */
    double look(long now) {
        ranges.look(now);
        long talkingSince = now - channel.intervalNanos();
        long receivers = 0;
        for (int source = 0; source < publications.length; source++) {
            if (!channel.isSpoken() || publications[source].latestAt() >= talkingSince) {
                receivers += ranges.owedReceivers(source);
            }
        }
        return receivers * channel.perSecond();
    }

    /** Returns the update's sequence number. */
    int published(int source, long now, boolean opensSpurt) {
        ranges.refresh(source, now);
        Publications stream = publications[source];
        int sequence = stream.add(now, opensSpurt);
        int owed = 0;
        for (Visit visit : ranges.visits().to(source)) {
            boolean isOwed = visit.isOwed(now);
            visit.await(sequence, isOwed);
            owed += isOwed ? 1 : 0;
            longestGapNanos = Math.max(longestGapNanos, visit.gapNanos(now, stream.spurtAt()));
        }
        copies.owe(owed);
        spurtStarts.owe(opensSpurt ? owed : 0);
        breakdown.owe(source, owed, now);
        return sequence;
    }

    void delivered(int receiver, int source, int sequence, long now, Carrier carrier) {
        Publications stream = publications[source];
        Visit visit = ranges.visits().of(source, receiver);
        longestGapNanos = Math.max(longestGapNanos, visit.gapNanos(now, stream.spurtAt()));
        visit.updated(now);
        long publishedAt = stream.timeOf(sequence);
        if (publishedAt > now) {
            return;
        }
        long latency = now - publishedAt;
        boolean settles = latency <= Recorder.DEADLINE_NANOS && visit.settle(sequence);
        copies.arrived(latency, carrier, settles);
        breakdown.arrived(source, latency, settles);
        if (channel.isSpoken() && stream.opensSpurt(sequence)) {
            spurtStarts.arrived(latency, carrier, settles);
        }
    }

    /** Ends the player's visits, both ways, and takes back what was still on its way. */
    void crashed(int player, long now) {
        ranges.visits().to(player).forEach(visit -> cutOff(player, visit, now));
        for (int source = 0; source < publications.length; source++) {
            Visit visit = ranges.visits().find(source, player);
            if (visit != null) {
                cutOff(source, visit, now);
            }
        }
    }

    Channel channel() {
        return channel;
    }

    Tally copies() {
        return copies;
    }

    Tally spurtStarts() {
        return spurtStarts;
    }

    long owedBytes() {
        return copies.owed() * WireCost.loneDatagramBytes(channel.bytes());
    }

    long longestGapMillis() {
        return longestGapNanos / Nanos.millis(1);
    }

    Figures.FirstUpdate firstUpdate() {
        return new Figures.FirstUpdate(
                ranges.firstUpdates().percentile(50), ranges.firstUpdates().percentile(95));
    }

    Figures.OfChannel figures(long gatewayCopies, long serverBytes) {
        return new Figures.OfChannel(
                copies.owed(),
                copies.deliveredShare(),
                Tally.share(gatewayCopies, copies.owed()),
                Tally.share(serverBytes, owedBytes()),
                copies.relayedShare(),
                copies.directShare(),
                copies.latency(),
                channel.isSpoken() ? null : firstUpdate(),
                channel.isSpoken() ? spurtStarts.asSpurtStarts() : null,
                longestGapMillis(),
                owedBytes(),
                serverBytes);
    }

    private void cutOff(int source, Visit visit, long now) {
        Publications stream = publications[source];
        stream.forEachSince(now - Recorder.DEADLINE_NANOS, sequence -> {
            if (visit.settle(sequence)) {
                copies.owe(-1);
                spurtStarts.owe(stream.opensSpurt(sequence) ? -1 : 0);
                breakdown.withdrawOne(source);
            }
        });
        ranges.end(visit);
    }
}

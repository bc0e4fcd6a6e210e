package io.kith.simulator.measures;

import static io.kith.simulator.measures.Tally.share;

import io.kith.protocol.time.Nanos;
import io.kith.simulator.workload.Channel;
import io.kith.simulator.workload.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Is told what happens in a run, and works out its {@link Figures}. Players are the workload's indices, and times are
 * on its clock and never go back. One thread at a time may use it.
 */
public final class Recorder {
    /** How long a player must have been in range before it is owed updates. */
    static final long GRACE_NANOS = Nanos.seconds(1);

    /** How long an owed copy may take. */
    static final long DEADLINE_NANOS = Nanos.seconds(1);

    private final Workload workload;
    private final Presence presence;
    private final Breakdown breakdown;
    private final ChannelLog[] logs;
    private final double cheapestCopyBytes;
    private long nextLookAt = Workload.START;
    private double copiesBeyondUplinks;
    private long serverBytes;
    private long controlBytes;

    public Recorder(Workload workload) {
        this.workload = workload;
        presence = new Presence(workload);
        breakdown = new Breakdown(workload);
        logs = workload.channels().stream()
                .map(channel -> new ChannelLog(channel, presence, breakdown))
                .toArray(ChannelLog[]::new);
        cheapestCopyBytes = WireCost.packedBytes(
                workload.channels().stream().mapToInt(Channel::bytes).min().orElseThrow());
    }

    /** Call this before the update can reach anyone. Returns the {@link Stamp} that its payload must carry. */
    public int published(int source, Channel channel, boolean opensSpurt, long now) {
        advanceTo(now);
        return Stamp.of(source, channel.number(), logs[channel.number()].published(source, now, opensSpurt));
    }

    /** A receiver's callback got an update, owed or not. */
    public void delivered(int receiver, int stamp, long now, Carrier carrier) {
        advanceTo(now);
        logs[Stamp.channel(stamp)].delivered(receiver, Stamp.source(stamp), Stamp.sequence(stamp), now, carrier);
    }

    /** The gateway sent this many copies of updates. Their bytes are told apart, to {@link #serverSent}. */
    public void gatewaySent(long copies, long now) {
        breakdown.gatewaySent(copies, now);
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
        advanceTo(now);
        presence.setAliveSince(player, Nanos.NEVER);
        for (ChannelLog log : logs) {
            log.crashed(player, now);
        }
    }

    /** The player is back, and comes into its neighbours' range anew. */
    public void recovered(int player, long now) {
        advanceTo(now);
        presence.setAliveSince(player, now);
    }

    /** Ends the run. {@code gateway} only divides among the channels what has been told already. */
    public Figures figures(GatewayLoad gateway) {
        advanceTo(workload.lastLeaveAt());
        List<ChannelLog> all = List.of(logs);
        Tally copies = Tally.sum(all.stream().map(ChannelLog::copies).toList());
        long owedBytes = all.stream().mapToLong(ChannelLog::owedBytes).sum();
        return new Figures(
                copies.owed(),
                copies.deliveredShare(),
                share(breakdown.gatewayCopies(), copies.owed()),
                share(serverBytes, owedBytes),
                copies.relayedShare(),
                copies.directShare(),
                share(Math.round(copiesBeyondUplinks), copies.owed()),
                share(controlBytes, owedBytes),
                copies.latency(),
                logs[workload.state().number()].firstUpdate(),
                workload.channels().stream().anyMatch(Channel::isSpoken)
                        ? Tally.sum(all.stream().map(ChannelLog::spurtStarts).toList())
                                .asSpurtStarts()
                        : null,
                all.stream().mapToLong(ChannelLog::longestGapMillis).max().orElseThrow(),
                owedBytes,
                serverBytes,
                byChannel(gateway, owedBytes),
                breakdown.details());
    }

    /** What the services sent besides updates serves every channel, and is divided as the owed bytes are. */
    private Map<String, Figures.OfChannel> byChannel(GatewayLoad gateway, long owedBytes) {
        Map<String, Figures.OfChannel> figures = new LinkedHashMap<>();
        for (ChannelLog log : logs) {
            Channel channel = log.channel();
            double bytes = gateway.bytes(channel, workload.channels())
                    + (serverBytes - gateway.updateBytes()) * share(log.owedBytes(), owedBytes);
            figures.put(channel.name(), log.figures(gateway.copies(channel), Math.round(bytes)));
        }
        return figures;
    }

    private void advanceTo(long now) {
        for (; nextLookAt <= now && nextLookAt <= workload.lastLeaveAt(); nextLookAt += Ranges.STEP_NANOS) {
            double owedPerSecond = 0;
            for (ChannelLog log : logs) {
                owedPerSecond += log.look(nextLookAt);
            }
            double capacity = presence.uplinkBytesPerSecond(nextLookAt) / cheapestCopyBytes;
            copiesBeyondUplinks += Math.max(0, owedPerSecond - capacity) * Ranges.STEP_NANOS / 1e9;
        }
    }
}

package io.kith.cli.crowd;

import io.kith.agent.PeerStats;
import io.kith.agent.Update;
import io.kith.simulator.measures.Carrier;
import io.kith.simulator.measures.Figures;
import io.kith.simulator.measures.GatewayLoad;
import io.kith.simulator.measures.Recorder;
import io.kith.simulator.measures.Stamp;
import io.kith.simulator.measures.WireCost;
import io.kith.simulator.workload.Channel;
import io.kith.simulator.workload.Player;
import io.kith.simulator.workload.Workload;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives the recorder the real clock, and lets every agent's thread report to it. */
final class Scoreboard {
    private final Recorder recorder;
    private final Set<String> names;
    private volatile long origin = System.nanoTime();
    private long relayedBytes;

    Scoreboard(Workload workload, String namePrefix) {
        recorder = new Recorder(workload);
        names = workload.players().stream()
                .map(player -> namePrefix + player.name())
                .collect(Collectors.toSet());
    }

    void startClock() {
        origin = System.nanoTime();
    }

    /** The workload's time. */
    long now() {
        return System.nanoTime() - origin;
    }

    /** Returns the payload. It carries a stamp, because an agent's own numbering skips what it refuses to send. */
    synchronized byte[] publishing(Player source, Channel channel, boolean opensSpurt) {
        byte[] payload = new byte[channel.bytes()];
        Stamp.write(recorder.published(source.index(), channel, opensSpurt, now()), payload);
        return payload;
    }

    synchronized void delivered(Player receiver, Update update) {
        if (!names.contains(update.from())) {
            // Somebody else plays in this world too.
            return;
        }
        Carrier carrier = Carrier.valueOf(update.path().name());
        recorder.delivered(receiver.index(), Stamp.read(update.payload()), now(), carrier);
        relayedBytes += carrier == Carrier.RELAYED ? update.payload().length : 0;
    }

    /** An agent counts only its messages' own bytes, so each is priced as one of the average size. */
    synchronized void left(PeerStats stats) {
        PeerStats.ServiceTraffic rpc = stats.services();
        recorder.controlSent(stats.controlBytes());
        // To the tracker, and with the first call to the ledger and the social graph.
        fromAgent(WireCost.CONNECTION.times(rpc.calls() == 0 ? 1 : 3));
        fromAgent(WireCost.streamMessage(average(rpc.messageBytesSent(), rpc.messagesSent()))
                .times(rpc.messagesSent()));
        fromAgent(WireCost.unaryCall(
                        average(rpc.callBytesSent(), rpc.calls()), average(rpc.callBytesReceived(), rpc.calls()))
                .times(rpc.calls()));
        WireCost pushed = WireCost.streamMessage(average(rpc.messageBytesReceived(), rpc.messagesReceived()))
                .times(rpc.messagesReceived());
        recorder.controlSent(pushed.total());
        recorder.serverSent(pushed.fromSender());
    }

    synchronized long relayedBytes() {
        return relayedBytes;
    }

    synchronized Figures finish(Backend.GatewayTraffic gateway) {
        recorder.gatewaySent(gateway.copies(), now());
        recorder.serverSent(gateway.bytes());
        recorder.controlSent(gateway.controlBytes());
        return recorder.figures(new GatewayLoad(gateway.copiesByChannel(), gateway.bytes() - gateway.controlBytes()));
    }

    private void fromAgent(WireCost cost) {
        recorder.controlSent(cost.total());
        recorder.serverSent(cost.toSender());
    }

    private static int average(long bytes, long count) {
        return count == 0 ? 0 : (int) Math.round((double) bytes / count);
    }
}

package io.kith.cli.crowd;

import io.kith.agent.PeerStats;
import io.kith.agent.Update;
import io.kith.simulator.measures.Carrier;
import io.kith.simulator.measures.Figures;
import io.kith.simulator.measures.Recorder;
import io.kith.simulator.measures.WireCost;
import io.kith.simulator.workload.Player;
import io.kith.simulator.workload.Workload;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.stream.Collectors;

/** Gives the recorder the real clock, and lets every agent's thread report to it. */
final class Scoreboard {
    private final Recorder recorder;
    private final Map<String, Integer> indexOfName;
    private final int loneBytes;
    private volatile long origin = System.nanoTime();
    private long relayedBytes;

    Scoreboard(Workload workload, String namePrefix) {
        recorder = new Recorder(workload);
        indexOfName = workload.players().stream()
                .collect(Collectors.toMap(player -> namePrefix + player.name(), Player::index));
        loneBytes = WireCost.loneDatagramBytes(workload.updates().bytes());
    }

    void startClock() {
        origin = System.nanoTime();
    }

    /** The workload's time. */
    long now() {
        return System.nanoTime() - origin;
    }

    /** Writes the number into the payload: an agent's own numbering skips what the agent refuses to send. */
    synchronized void publishing(Player source, int sequence, byte[] payload) {
        ByteBuffer.wrap(payload).putInt(sequence);
        recorder.published(source.index(), sequence, now());
    }

    synchronized void delivered(Player receiver, Update update) {
        Integer source = indexOfName.get(update.from());
        if (source == null) {
            // Somebody else plays in this world too.
            return;
        }
        Carrier carrier = Carrier.valueOf(update.path().name());
        recorder.delivered(
                receiver.index(), source, ByteBuffer.wrap(update.payload()).getInt(), now(), carrier);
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
        recorder.controlSent(Math.max(0, gateway.bytes() - gateway.copies() * loneBytes));
        return recorder.figures();
    }

    private void fromAgent(WireCost cost) {
        recorder.controlSent(cost.total());
        recorder.serverSent(cost.toSender());
    }

    private static int average(long bytes, long count) {
        return count == 0 ? 0 : (int) Math.round((double) bytes / count);
    }
}

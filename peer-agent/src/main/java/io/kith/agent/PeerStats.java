package io.kith.agent;

import java.util.Map;

/**
 * Running totals since the join. Datagram bytes include IP headers.
 *
 * @param controlBytes the part of {@code sentBytes} that was not updates
 * @param peakBytesPerSecond the most that was sent within any one second
 * @param lentBytes the game's bytes that this player relayed for others
 * @param drops what was thrown away, by reason
 */
public record PeerStats(
        long sentBytes,
        long controlBytes,
        long peakBytesPerSecond,
        long lentBytes,
        Line uplink,
        ServiceTraffic services,
        Map<String, Long> drops) {

    /**
     * The uplink as the agent sees it now.
     *
     * @param kbps what it plans for: the game's figure, or else its own estimate
     * @param measured whether that is an estimate which has settled, as it does within a few seconds
     * @param congested whether it has stopped lending because the line has a standing queue
     */
    public record Line(int kbps, boolean measured, boolean congested) {}

    /** gRPC traffic, in serialised message bytes: messages on the tracker's stream, and single calls to the others. */
    public record ServiceTraffic(
            long messagesSent,
            long messageBytesSent,
            long messagesReceived,
            long messageBytesReceived,
            long calls,
            long callBytesSent,
            long callBytesReceived) {
        public static final ServiceTraffic NONE = new ServiceTraffic(0, 0, 0, 0, 0, 0, 0);
    }
}

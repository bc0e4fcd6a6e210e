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
        ServiceTraffic services,
        Map<String, Long> drops) {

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

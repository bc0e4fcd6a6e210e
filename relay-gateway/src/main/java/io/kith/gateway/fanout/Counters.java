package io.kith.gateway.fanout;

import io.kith.protocol.wire.Drop;
import java.util.Map;

/**
 * What a gateway has done since it started. Bytes are those on the wire, IP headers included.
 *
 * @param worlds a world stays here for a minute after it has closed
 * @param trunkBytes sent to other gateways
 * @param drops has every reason
 */
public record Counters(int players, Map<String, OfWorld> worlds, long trunkBytes, Map<Drop, Long> drops) {
    /** What was sent to one world's players: copies of updates, and all bytes. */
    public record OfWorld(int players, long copies, long bytes) {}
}

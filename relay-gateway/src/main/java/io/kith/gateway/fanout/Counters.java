package io.kith.gateway.fanout;

import io.kith.protocol.Limits;
import io.kith.protocol.wire.Drop;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * What a gateway has done since it started. Bytes are those on the wire, IP headers included.
 *
 * @param worlds a world stays here for a minute after it has closed
 * @param trunkBytes sent to other gateways
 * @param drops has every reason
 */
public record Counters(int players, Map<String, OfWorld> worlds, long trunkBytes, Map<Drop, Long> drops) {
    /**
     * What was sent to one world's players: copies of updates, and all bytes.
     *
     * @param controlBytes those of {@code bytes} in datagrams that held no update
     * @param tunnelled datagrams passed from one player to another
     * @param copiesByChannel by the channel's number, counted as they are queued
     */
    public record OfWorld(
            int players, long copies, long bytes, long controlBytes, long tunnelled, List<Long> copiesByChannel) {
        public static final OfWorld NONE = new OfWorld(0, 0, 0, 0, 0, Collections.nCopies(Limits.CHANNELS, 0L));
    }
}

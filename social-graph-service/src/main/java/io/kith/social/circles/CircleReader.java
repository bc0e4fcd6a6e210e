package io.kith.social.circles;

import io.kith.protocol.Limits;
import io.kith.protocol.rpc.Circle;
import io.kith.protocol.rpc.CircleQuery;
import io.kith.protocol.rpc.Circles;
import io.kith.social.store.Blocks;
import io.kith.social.store.Players;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;

/** Reads circles from one snapshot, so that a version always goes with its lists. */
@Component
@Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
class CircleReader {
    /** What gRPC takes by default, less room for the framing of each circle. */
    private static final int ANSWER_BYTES = (4 << 20) - 4096;

    private final Players players;
    private final Blocks blocks;

    CircleReader(Players players, Blocks blocks) {
        this.players = players;
        this.blocks = blocks;
    }

    /** As many as fit in one answer, and at least one. */
    Circles read(List<CircleQuery> queries) {
        Map<String, Long> versions =
                players.versionsOf(queries.stream().map(CircleQuery::getPlayer).toArray(String[]::new)).stream()
                        .collect(Collectors.toMap(Players.Versioned::id, Players.Versioned::version));
        Circles.Builder circles = Circles.newBuilder();
        long bytes = 0;
        for (CircleQuery query : queries) {
            Circle circle = read(query, versions.getOrDefault(query.getPlayer(), 0L));
            bytes += circle.getSerializedSize();
            if (bytes > ANSWER_BYTES && circles.getCirclesCount() > 0) {
                break;
            }
            circles.addCircles(circle);
        }
        return circles.build();
    }

    private Circle read(CircleQuery query, long version) {
        Circle.Builder circle = Circle.newBuilder().setVersion(version);
        if (query.hasKnownVersion() && query.getKnownVersion() == version) {
            return circle.setUnchanged(true).build();
        }
        if (version > 0) {
            circle.addAllBlocked(blocks.blockedBy(query.getPlayer(), "", Blocks.MOST));
            if (query.getWithFriends()) {
                circle.addAllFriends(players.friendsOf(query.getPlayer(), "", Limits.FRIENDS));
            }
        }
        return circle.build();
    }
}

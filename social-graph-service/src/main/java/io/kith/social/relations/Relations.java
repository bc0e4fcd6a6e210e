package io.kith.social.relations;

import io.kith.protocol.Limits;
import io.kith.service.rest.Problem;
import io.kith.social.store.Block;
import io.kith.social.store.Blocks;
import io.kith.social.store.Player;
import io.kith.social.store.Players;
import io.kith.social.store.Writes;
import org.springframework.stereotype.Component;

/** The rules for friendships and blocks. Each change is idempotent. */
@Component
class Relations {
    private final Writes writes;
    private final Players players;
    private final Blocks blocks;

    Relations(Writes writes, Players players, Blocks blocks) {
        this.writes = writes;
        this.players = players;
        this.blocks = blocks;
    }

    void befriend(String oneId, String otherId) {
        writes.toPair(oneId, otherId, (one, other) -> {
            if (!one.hasFriend(other)) {
                requireOpen(one, other);
                requireOpen(other, one);
                long version = players.nextVersion();
                one.addFriend(other, version);
                other.addFriend(one, version);
            }
        });
    }

    void unfriend(String oneId, String otherId) {
        writes.toKnownPair(oneId, otherId, this::part);
    }

    void block(String blockerId, String blockedId) {
        writes.toPair(blockerId, blockedId, (blocker, blocked) -> {
            Block.Key key = Block.Key.of(blocker, blocked);
            if (blocks.existsById(key)) {
                return;
            }
            if (blocks.countByKeyBlocker(blocker.number()) >= Blocks.MOST) {
                throw Problem.conflict("'" + blockerId + "' is at the limit of " + Blocks.MOST + " blocks");
            }
            blocks.save(new Block(key));
            part(blocker, blocked);
            blocker.changed(players.nextVersion());
        });
    }

    void unblock(String blockerId, String blockedId) {
        writes.toKnownPair(
                blockerId,
                blockedId,
                (blocker, blocked) -> blocks.findById(Block.Key.of(blocker, blocked))
                        .ifPresent(block -> {
                            blocks.delete(block);
                            blocker.changed(players.nextVersion());
                        }));
    }

    private void requireOpen(Player player, Player newFriend) {
        if (blocks.existsById(Block.Key.of(player, newFriend))) {
            throw Problem.conflict(
                    "'" + player.id() + "' has blocked '" + newFriend.id() + "', so they cannot be friends");
        }
        if (player.friendCount() >= Limits.FRIENDS) {
            throw Problem.conflict("'" + player.id() + "' is at the limit of " + Limits.FRIENDS + " friends");
        }
    }

    private void part(Player one, Player other) {
        if (one.hasFriend(other)) {
            long version = players.nextVersion();
            one.removeFriend(other, version);
            other.removeFriend(one, version);
        }
    }
}

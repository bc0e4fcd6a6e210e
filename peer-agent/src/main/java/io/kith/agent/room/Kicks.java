package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.wire.Drop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A host's power to expel without a vote, which both the host and each member hold to the same conditions. */
final class Kicks {
    private static final long ROLL_CALL_NANOS = seconds(2);

    private final Fellows fellows;
    private final Table table;
    private final Pulses pulses;
    private final Panel panel;
    private final Expulsions expulsions;
    private final Deque<Wish> wishes = new ArrayDeque<>();

    /** Kicks that came while a vote on their host was open here, by the player's key. */
    private final Map<ByteString, Integer> deferred = new LinkedHashMap<>();

    private record Wish(String player, long at, CompletableFuture<Void> done) {}

    Kicks(Fellows fellows, Table table, Pulses pulses, Panel panel, Expulsions expulsions) {
        this.fellows = fellows;
        this.table = table;
        this.pulses = pulses;
        this.panel = panel;
        this.expulsions = expulsions;
    }

    void kick(String player, CompletableFuture<Void> done, long now) {
        if (wishes.size() >= RoomLimits.MEMBERS) {
            done.completeExceptionally(new IllegalStateException(RoomLimits.MEMBERS + " kicks are under way already"));
        } else {
            wishes.add(new Wish(player, now, done));
        }
    }

    void onKick(Fellow from, ByteString key, int host) {
        Roll roll = table.roll();
        if (from.member() == host
                && roll.charter().getHostMayKick()
                && roll.hasMajority()
                && roll.entryOf(key) != null) {
            deferred.put(key, host);
            Bounds.trim(deferred.keySet(), RoomLimits.LINES);
        } else {
            fellows.drop(Drop.UNEXPECTED);
        }
    }

    void review(int host, long now) {
        if (wishes.isEmpty() && deferred.isEmpty()) {
            return;
        }
        wishes.removeIf(wish -> settle(wish, host, now));
        deferred.values().removeIf(kicker -> kicker != host);
        if (!deferred.isEmpty() && !panel.isVoteOpenOn(host)) {
            deferred.keySet().forEach(key -> expulsions.expel(key, null, now));
            deferred.clear();
        }
    }

    /** True once it has succeeded or failed. */
    private boolean settle(Wish wish, int host, long now) {
        Roll roll = table.roll();
        Entry target = roll.entries().stream()
                .filter(entry -> entry.profile().player().equals(wish.player) && entry.member() != fellows.self())
                .findAny()
                .orElse(null);
        String obstacle = null;
        if (!roll.charter().getHostMayKick()) {
            obstacle = "This room does not allow kicks";
        } else if (host != fellows.self()) {
            obstacle = "This member is not the host";
        } else if (target == null) {
            obstacle = "The room has no such other member";
        } else if (panel.isVoteOpenOn(host)) {
            obstacle = "A vote on the host is open";
        } else if (now - wish.at > ROLL_CALL_NANOS) {
            obstacle = "This side of the room has no majority";
        } else if (roll.hasMajority() && pulses.hasHeardMajority(roll, wish.at, 0)) {
            fellows.send(
                    fellows.in(roll),
                    RoomMessage.newBuilder().setKick(target.profile().key()),
                    now);
            expulsions.expel(target.profile().key(), null, now);
            return wish.done.complete(null) || wish.done.isDone();
        }
        if (obstacle == null) {
            pulses.callRoll(roll, wish.at, now);
        } else {
            wish.done.completeExceptionally(new IllegalStateException(obstacle));
        }
        return obstacle != null;
    }
}

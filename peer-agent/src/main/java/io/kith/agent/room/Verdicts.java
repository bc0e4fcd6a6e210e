package io.kith.agent.room;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.room.Ballot;
import io.kith.protocol.rpc.room.Signed;
import io.kith.protocol.rpc.room.Vote;
import io.kith.protocol.rpc.room.Votes;
import io.kith.protocol.wire.Drop;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts votes, which go to every member, so that each reaches the verdict by itself and the host has no part in it. A
 * ballot counts only if its panel is one that this member has worked out from a recent roll with a majority.
 */
final class Verdicts {
    private static final int MOST_BALLOTS_FROM_ONE = 64;

    private final Fellows fellows;
    private final Table table;
    private final Papers papers;
    private final Expulsions expulsions;
    private final Map<Ballot, Count> counts = new LinkedHashMap<>();

    private record Count(Map<Integer, Vote> votes, int openedBy, long openedAt) {}

    Verdicts(Fellows fellows, Table table, Papers papers, Expulsions expulsions) {
        this.fellows = fellows;
        this.table = table;
        this.papers = papers;
        this.expulsions = expulsions;
    }

    boolean hasExpelled(String player) {
        return table.banned().keySet().stream()
                .anyMatch(key -> Papers.player(key).equals(player));
    }

    void onVotes(Fellow from, Votes votes, long now) {
        Ballot given = votes.getBallot();
        if (given.getPanelCount() >= RoomLimits.MEMBERS
                || votes.getVotesCount() > given.getPanelCount()
                || given.getAct().size() != 32) {
            fellows.drop(Drop.MALFORMED);
            return;
        }
        Ballot ballot = Ballot.newBuilder()
                .setAct(given.getAct())
                .setAccused(given.getAccused())
                .addAllPanel(given.getPanelList())
                .build();
        for (Vote vote : votes.getVotesList()) {
            Count count = counts.get(ballot);
            ByteString key = keyOf(vote.getVoter());
            if (key == null
                    || !ballot.getPanelList().contains(vote.getVoter())
                    || (count != null && count.votes.containsKey(vote.getVoter()))) {
                continue;
            }
            Signed signed = Signed.newBuilder()
                    .setBody(ballot.toByteString())
                    .setSignature(vote.getSignature())
                    .build();
            if (fellows.verifies(from, Papers.Label.VOTE, key, signed, now)) {
                count(
                        ballot,
                        Vote.newBuilder()
                                .setVoter(vote.getVoter())
                                .setSignature(vote.getSignature())
                                .build(),
                        from.member(),
                        now);
            } else {
                fellows.drop(Drop.FORGED);
            }
        }
    }

    /** Takes a vote whose signature is good. */
    void count(Ballot ballot, Vote vote, int from, long now) {
        counts.values().removeIf(count -> now - count.openedAt > Table.RECENT_NANOS);
        if (counts.containsKey(ballot)
                || counts.values().stream()
                                .filter(each -> each.openedBy == from)
                                .count()
                        < MOST_BALLOTS_FROM_ONE) {
            Count count = counts.computeIfAbsent(ballot, unused -> new Count(new LinkedHashMap<>(), from, now));
            count.votes.put(vote.getVoter(), vote);
            judge(ballot, count, now);
        }
    }

    /** Votes may come before the roll that they are under. */
    void review(long now) {
        new LinkedHashMap<>(counts).forEach((ballot, count) -> judge(ballot, count, now));
    }

    private void judge(Ballot ballot, Count count, long now) {
        if (count.votes.size() < Ranking.votesToExpel(ballot.getPanelCount())) {
            return;
        }
        for (Roll roll : table.heldSince(now - Table.RECENT_NANOS)) {
            Entry accused = roll.entry(ballot.getAccused());
            if (accused != null
                    && roll.hasMajority()
                    && roll.panel(ballot.getAccused()).equals(ballot.getPanelList())) {
                counts.remove(ballot);
                expulsions.expel(
                        accused.profile().key(),
                        Votes.newBuilder()
                                .setBallot(ballot)
                                .addAllVotes(count.votes.values())
                                .build(),
                        now);
                return;
            }
        }
    }

    private @Nullable ByteString keyOf(int member) {
        Fellow fellow = fellows.get(member);
        return member == fellows.self()
                ? papers.playerKey()
                : fellow == null || fellow.profile == null ? null : fellow.profile.key();
    }
}

package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.agent.Interaction;
import io.kith.protocol.rpc.room.Ballot;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.rpc.room.Vote;
import io.kith.protocol.rpc.room.Votes;
import io.kith.protocol.time.TokenBucket;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * This member's part as a panellist. It has the game check each case, and votes to expel only once it has heard from a
 * majority since the case opened, which two sides of a split cannot both do. It votes under every roll that it holds
 * while the case is open, so that panellists whose tables differed for a moment still meet on one ballot.
 */
final class Panel {
    private static final long OPEN_NANOS = seconds(10);

    /** Longer than a roll stays current and then recent, so that a case is known for as long as it could be replayed. */
    private static final long REMEMBERED_NANOS = seconds(40);

    private static final int MOST_REMEMBERED = RoomLimits.MEMBERS * RoomLimits.INTERACTIONS_PER_SECOND * 40;
    private static final int MOST_OPEN = MOST_REMEMBERED / 4;

    private final Fellows fellows;
    private final Table table;
    private final Pulses pulses;
    private final Papers papers;
    private final Verdicts verdicts;
    private final RoomGame game;
    private final Map<ByteString, Case> open = new LinkedHashMap<>();
    private final Map<ByteString, Long> remembered = new LinkedHashMap<>();
    private final Set<Case> guilty = new LinkedHashSet<>();

    /** Copies of votes. A game that finds fault with everything must not fill the uplink with them. */
    private final TokenBucket copies = new TokenBucket(RoomLimits.MEMBERS / 2.0, 2 * RoomLimits.MEMBERS);

    /** There may be a vote to cast: an answer or a roll has come, or a roll call is under way. */
    private boolean unvoted;

    private static final class Case {
        final ByteString act;
        final int accused;
        final Interaction interaction;
        final long openedAt;
        final Set<List<Integer>> votedOn = new HashSet<>();
        final Set<Integer> clearedBy = new HashSet<>();
        boolean firstHand;
        boolean asked;
        boolean answered;

        Case(ByteString act, int accused, Interaction interaction, long now) {
            this.act = act;
            this.accused = accused;
            this.interaction = interaction;
            this.openedAt = now;
        }
    }

    Panel(Fellows fellows, Table table, Pulses pulses, Papers papers, Verdicts verdicts, RoomGame game) {
        this.fellows = fellows;
        this.table = table;
        this.pulses = pulses;
        this.papers = papers;
        this.verdicts = verdicts;
        this.game = game;
    }

    boolean knows(ByteString act) {
        return remembered.containsKey(act);
    }

    void open(ByteString act, int accused, Interaction interaction, boolean firstHand, long now) {
        if (remembered.putIfAbsent(act, now) == null) {
            open.put(act, new Case(act, accused, interaction, now));
            Bounds.trim(remembered.keySet(), MOST_REMEMBERED);
            Bounds.trim(open.keySet(), MOST_OPEN);
        }
        Case known = open.get(act);
        if (known != null) {
            known.firstHand |= firstHand;
            check(known);
        }
    }

    /** A new roll may have put this member on a panel. */
    void onRoll() {
        unvoted = !guilty.isEmpty();
        open.values().forEach(this::check);
    }

    void answer(ByteString act, boolean fair, long now) {
        Case answered = open.get(act);
        if (answered == null || answered.answered) {
            return;
        }
        answered.answered = true;
        if (!fair) {
            guilty.add(answered);
            unvoted = true;
        } else if (answered.accused == table.roll().host()) {
            answered.clearedBy.add(fellows.self());
            fellows.send(fellows.in(table.roll()), RoomMessage.newBuilder().setCleared(act), now);
        }
    }

    void onCleared(Fellow from, ByteString act) {
        Case cleared = open.get(act);
        if (cleared != null) {
            cleared.clearedBy.add(from.member());
        }
    }

    /** Whether any case against this member could still end in its expulsion. */
    boolean isVoteOpenOn(int member) {
        List<Integer> panel = table.roll().panel(member);
        return open.values().stream()
                .filter(each -> each.accused == member)
                .anyMatch(each -> panel.stream()
                                .filter(panellist -> !each.clearedBy.contains(panellist))
                                .count()
                        >= Ranking.votesToExpel(panel.size()));
    }

    void review(long now) {
        while (!open.isEmpty() && now - open.values().iterator().next().openedAt > OPEN_NANOS) {
            Bounds.trim(open.keySet(), open.size() - 1);
        }
        while (!remembered.isEmpty() && now - remembered.values().iterator().next() > REMEMBERED_NANOS) {
            Bounds.trim(remembered.keySet(), remembered.size() - 1);
        }
        if (!unvoted) {
            return;
        }
        unvoted = false;
        guilty.removeIf(each -> !open.containsKey(each.act) || verdicts.hasExpelled(each.interaction.player()));
        for (Case each : List.copyOf(guilty)) {
            table.heldSince(each.openedAt).forEach(roll -> vote(each, roll, now));
        }
    }

    private void check(Case each) {
        if (!each.asked && table.roll().panel(each.accused).contains(fellows.self())) {
            each.asked = true;
            game.onCheck(each.act, each.interaction);
        }
    }

    private void vote(Case each, Roll roll, long now) {
        List<Integer> panel = roll.panel(each.accused);
        if (each.votedOn.contains(panel) || !panel.contains(fellows.self()) || !roll.hasMajority()) {
            return;
        }
        // The accused need not answer: its act shows that it was on this side.
        if (!pulses.hasHeardMajority(roll, each.openedAt, each.firstHand ? each.accused : 0)) {
            unvoted = true;
            pulses.callRoll(roll, each.openedAt, now);
            return;
        }
        if (!copies.take(roll.ranked().size(), now)) {
            unvoted = true;
            return;
        }
        each.votedOn.add(panel);
        Ballot ballot = Ballot.newBuilder()
                .setAct(each.act)
                .setAccused(each.accused)
                .addAllPanel(panel)
                .build();
        Vote vote = Vote.newBuilder()
                .setVoter(fellows.self())
                .setSignature(papers.sign(Papers.Label.VOTE, ballot).getSignature())
                .build();
        // To those whom the host has since called lost as well, so that it cannot bury a vote that way.
        fellows.send(
                fellows.in(roll),
                RoomMessage.newBuilder()
                        .setVotes(Votes.newBuilder().setBallot(ballot).addVotes(vote)),
                now);
        verdicts.count(ballot, vote, fellows.self(), now);
    }
}

package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.rpc.room.Line;
import io.kith.protocol.time.Nanos;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Moves the right to vote toward those who are present, so that neither newcomers nor crashes upset the count of a
 * majority. A change takes two rolls, as joint consensus does in Raft: the first names both electorates, and only when a
 * majority of each holds it does the second drop the old one. A minority thus cannot grow or shrink its way to a
 * majority.
 */
final class Electorate {
    /** A lost member keeps its vote for this long. */
    private static final long KEPT_NANOS = seconds(30);

    /** Waiting for all who are present makes it likely that the next host holds the roll too. */
    private static final long STRAGGLER_NANOS = seconds(3);

    private final Fellows fellows;
    private final long tookOverAt;
    private final Set<Long> proposals = new LinkedHashSet<>();
    private long proposedAt;

    Electorate(Fellows fellows, long now) {
        this.fellows = fellows;
        this.tookOverAt = now;
    }

    /** The entries that should change. */
    List<Entry> revise(Roll published, Collection<Entry> draft, long now) {
        if (!draft.stream().allMatch(entry -> hasSameVotes(entry, published.entry(entry.member())))) {
            return List.of();
        }
        if (draft.stream().noneMatch(entry -> entry.line().getVotes())) {
            // Every voter has left, or has been lost for so long that it is in another room.
            return changed(
                    draft,
                    entry ->
                            entry.line().toBuilder().setVotes(entry.isPresent()).setWillVote(entry.isPresent()));
        }
        if (draft.stream()
                .allMatch(entry -> entry.line().getVotes() == entry.line().getWillVote())) {
            proposals.clear();
            return published.hasMajority() ? propose(draft, now) : List.of();
        }
        if (proposals.isEmpty()) {
            proposedAt = now;
        }
        proposals.add(published.id());
        Bounds.trim(proposals, RoomLimits.LINES);
        IntPredicate holds = member -> {
            Fellow fellow = fellows.get(member);
            return member == fellows.self() || (fellow != null && proposals.contains(fellow.pulse.getRoll()));
        };
        boolean waited = now - proposedAt > STRAGGLER_NANOS;
        if (published.isMajority(holds)
                && (waited
                        || published.ranked().stream()
                                .allMatch(each -> holds.test(each.entry().member())))) {
            return changed(
                    draft,
                    entry -> entry.line().toBuilder().setVotes(entry.line().getWillVote()));
        }
        // Newcomers who have gone again could otherwise hold the change up for ever.
        return now - proposedAt > KEPT_NANOS
                ? changed(
                        draft,
                        entry -> entry.line().toBuilder()
                                .setWillVote(entry.line().getVotes()))
                : List.of();
    }

    /** 1 if the draft has a new electorate, and otherwise 0. */
    int unpublishedChanges(Roll published, Map<Integer, Entry> draft) {
        for (Entry entry : draft.values()) {
            Entry old = published.entry(entry.member());
            if (old != null && old.line().getVotes() != entry.line().getVotes()) {
                return 1;
            }
        }
        return 0;
    }

    private List<Entry> propose(Collection<Entry> draft, long now) {
        List<Entry> changes = new ArrayList<>();
        for (Entry entry : draft) {
            Fellow fellow = fellows.get(entry.member());
            long heardAt = entry.member() == fellows.self() ? now : fellow == null ? Nanos.LONG_AGO : fellow.heardAt;
            boolean due = entry.line().getVotes()
                    ? entry.isPresent() || now - Math.max(heardAt, tookOverAt) < KEPT_NANOS
                    : entry.isPresent() && heardAt >= tookOverAt;
            if (due != entry.line().getWillVote()) {
                changes.add(entry.with(entry.line().toBuilder().setWillVote(due)));
            }
        }
        return changes;
    }

    private static boolean hasSameVotes(Entry entry, @Nullable Entry old) {
        return old == null
                || (old.line().getVotes() == entry.line().getVotes()
                        && old.line().getWillVote() == entry.line().getWillVote());
    }

    private static List<Entry> changed(Collection<Entry> draft, Function<Entry, Line.Builder> change) {
        return draft.stream().map(entry -> entry.with(change.apply(entry))).toList();
    }
}

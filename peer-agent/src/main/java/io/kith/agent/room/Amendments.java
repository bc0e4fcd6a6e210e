package io.kith.agent.room;

import io.kith.protocol.rpc.room.Line;
import io.kith.protocol.rpc.room.RollChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * The short form of a change to a line. A split, a change of electorate and new delays each touch most lines of a roll,
 * and whole lines for all of 64 members would fill a slow host's uplink for seconds.
 */
final class Amendments {
    private Amendments() {}

    /** False, with nothing added, if the lines differ in more than an amendment can say. */
    static boolean add(RollChange.Builder change, int place, Line old, Line next) {
        if (!lasting(old).equals(lasting(next))) {
            return false;
        }
        if (old.getPresent() != next.getPresent()) {
            change.addPresent(place);
        }
        if (old.getVotes() != next.getVotes()) {
            change.addVotes(place);
        }
        if (old.getWillVote() != next.getWillVote()) {
            change.addWillVote(place);
        }
        if (old.getDelayMillis() != next.getDelayMillis()) {
            change.addRemeasured(place).addDelayMillis(next.getDelayMillis());
        }
        return true;
    }

    /** Whether each names a line of the base, and no list is longer than that. */
    static boolean fit(RollChange change, Roll base) {
        int lines = base.entries().size();
        return change.getRemeasuredCount() == change.getDelayMillisCount()
                && Stream.of(
                                change.getPresentList(),
                                change.getVotesList(),
                                change.getWillVoteList(),
                                change.getRemeasuredList())
                        .allMatch(places -> places.size() <= lines
                                && places.stream().allMatch(place -> place >= 0 && place < lines));
    }

    /** The base's entries, as amended. The amendments must {@link #fit}. */
    static List<Entry> apply(RollChange change, Roll base) {
        List<Entry> entries = new ArrayList<>(base.entries());
        Map<Integer, Line.Builder> drafts = new HashMap<>();
        IntFunction<Line.Builder> draft =
                place -> drafts.computeIfAbsent(place, unused -> entries.get(place).line().toBuilder());
        change.getPresentList().stream().map(draft::apply).forEach(line -> line.setPresent(!line.getPresent()));
        change.getVotesList().stream().map(draft::apply).forEach(line -> line.setVotes(!line.getVotes()));
        change.getWillVoteList().stream().map(draft::apply).forEach(line -> line.setWillVote(!line.getWillVote()));
        for (int i = 0; i < change.getRemeasuredCount(); i++) {
            draft.apply(change.getRemeasured(i)).setDelayMillis(change.getDelayMillis(i));
        }
        drafts.forEach((place, line) -> entries.set(place, entries.get(place).with(line)));
        return entries;
    }

    private static Line lasting(Line line) {
        return line.toBuilder()
                .clearPresent()
                .clearVotes()
                .clearWillVote()
                .clearDelayMillis()
                .build();
    }
}

package io.kith.agent.room;

import com.google.protobuf.ByteString;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.room.Charter;
import io.kith.protocol.rpc.room.Heading;
import io.kith.protocol.rpc.room.RollChange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One edition of the player table, and all that follows from it alone: ranks, heirs, panels and majorities. */
final class Roll {

    /** Those next in line watch the host closely, and are the first to get its snapshots. */
    static final int HEIRS = 2;

    private static final List<ToDoubleFunction<Entry>> OBSERVED = List.of(
            entry -> entry.line().getDelayMillis() == 0
                    ? Double.NEGATIVE_INFINITY
                    : -(double) entry.line().getDelayMillis(),
            entry -> -(double) entry.line().getJoinedMillis());

    static final Roll EMPTY = new Roll(Charter.getDefaultInstance(), Heading.getDefaultInstance(), List.of());

    private final Charter charter;
    private final Heading heading;
    private final Map<Integer, Entry> entries = new LinkedHashMap<>();
    private final Map<Integer, List<Integer>> panels = new HashMap<>();
    private final long id;
    private final List<Ranked> ranked;
    private final List<Integer> heirs;

    record Ranked(Entry entry, int rank) {}

    Roll(Charter charter, Heading heading, Collection<Entry> lines) {
        this.charter = charter;
        this.heading = heading;
        List<ByteString> parts = new ArrayList<>(List.of(heading.toByteString()));
        lines.stream()
                .sorted(Comparator.comparing(Entry::member, Integer::compareUnsigned))
                .forEach(entry -> {
                    entries.put(entry.member(), entry);
                    parts.add(entry.digest());
                });
        this.id = lines.isEmpty() ? 0 : Papers.fingerprint(ByteString.copyFrom(parts));
        this.ranked = rank();
        this.heirs = inLineAfter(host()).limit(HEIRS).toList();
    }

    long id() {
        return id;
    }

    Charter charter() {
        return charter;
    }

    Heading heading() {
        return heading;
    }

    int host() {
        return heading.getHost();
    }

    ByteString secret() {
        return heading.getInviteSecret();
    }

    Collection<Entry> entries() {
        return entries.values();
    }

    @Nullable
    Entry entry(int member) {
        return entries.get(member);
    }

    @Nullable
    Entry entryOf(ByteString playerKey) {
        return entries().stream()
                .filter(entry -> entry.profile().key().equals(playerKey))
                .findAny()
                .orElse(null);
    }

    boolean isPresent(int member) {
        Entry entry = entries.get(member);
        return entry != null && entry.isPresent();
    }

    /** Those present, best first. Of equal ranks the earlier to join is ahead, and then the lower number. */
    List<Ranked> ranked() {
        return ranked;
    }

    /** The others who are present, best first. */
    Stream<Integer> inLineAfter(int member) {
        return ranked.stream().map(each -> each.entry.member()).filter(other -> other != member);
    }

    List<Integer> heirs() {
        return heirs;
    }

    /** Empty where there is none. Lost members still count toward its size, so a split does not shrink it. */
    List<Integer> panel(int accused) {
        if (ranked.size() < Ranking.FEWEST_FOR_A_PANEL || !entries.containsKey(accused)) {
            return List.of();
        }
        return panels.computeIfAbsent(
                accused,
                unused -> inLineAfter(accused)
                        .limit(Ranking.panelSize(size(), charter.getPanelPercent()))
                        .toList());
    }

    int size() {
        return (int) entries().stream().filter(Entry::counts).count();
    }

    /** Whether these members are more than half of the electorate, and of the next one. */
    boolean isMajority(IntPredicate members) {
        int lead = 0;
        int nextLead = 0;
        for (Entry entry : entries()) {
            int side = members.test(entry.member()) ? 1 : -1;
            lead += entry.line().getVotes() ? side : 0;
            nextLead += entry.line().getWillVote() ? side : 0;
        }
        return lead > 0 && nextLead > 0;
    }

    boolean hasMajority() {
        return isMajority(this::isPresent);
    }

    /** Whether so many members, at least two, are over a third of the room. */
    boolean isOverAThird(long members) {
        return members > 1 && 3 * members > size();
    }

    /** What turns {@code base} into this, for a receiver that holds some of the cards. */
    RollChange changeFrom(Roll base, Predicate<Profile> held) {
        RollChange.Builder change = RollChange.newBuilder().setBase(base.id).setHeading(heading);
        List<Integer> places = List.copyOf(base.entries.keySet());
        for (Entry entry : entries()) {
            Entry old = base.entry(entry.member());
            if (old == null
                    || (!old.digest().equals(entry.digest())
                            && !Amendments.add(change, places.indexOf(entry.member()), old.line(), entry.line()))) {
                change.addLines(entry.line());
                if (!held.test(entry.profile())) {
                    change.addCards(entry.profile().signed());
                }
            }
        }
        base.entries.keySet().stream()
                .filter(member -> !entries.containsKey(member))
                .forEach(change::addRemoved);
        return change.build();
    }

    boolean holds(Profile profile) {
        Entry entry = entries.get(profile.member());
        return entry != null && entry.profile().id() == profile.id();
    }

    /** Whether an honest host could have published it. */
    boolean isSound() {
        return entries.size() <= RoomLimits.LINES
                && ranked.size() <= charter.getCapacity()
                && heading.getSerializedSize() <= RoomLimits.HEADING_BYTES
                && entries().stream().allMatch(entry -> entry.line().getSerializedSize() <= RoomLimits.LINE_BYTES)
                && isPresent(host())
                && secret().size() == Postcard.KEY_BYTES
                && heading.getTerm() > 0
                && entries().stream()
                        .allMatch(entry -> entry.member() == entry.profile().member())
                && entries().stream()
                                .map(entry -> entry.profile().key())
                                .distinct()
                                .count()
                        == entries.size();
    }

    private List<Ranked> rank() {
        List<Entry> present = entries().stream().filter(Entry::isPresent).toList();
        int[] ranks = Ranking.ranks(
                present,
                charter.getRankedByCount() == 0
                        ? OBSERVED
                        : charter.getRankedByList().stream()
                                .<ToDoubleFunction<Entry>>map(
                                        name -> entry -> entry.profile().number(name))
                                .toList());
        return IntStream.range(0, ranks.length)
                .mapToObj(i -> new Ranked(present.get(i), ranks[i]))
                .sorted(Comparator.comparingInt((Ranked each) -> -each.rank)
                        .thenComparingLong(each -> each.entry.line().getJoinedMillis()))
                .toList();
    }
}

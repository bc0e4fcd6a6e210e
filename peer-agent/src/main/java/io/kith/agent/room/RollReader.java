package io.kith.agent.room;

import io.kith.protocol.rpc.room.Charter;
import io.kith.protocol.rpc.room.Heading;
import io.kith.protocol.rpc.room.Line;
import io.kith.protocol.rpc.room.RollChange;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.rpc.room.Signed;
import io.kith.protocol.rpc.room.WantRoll;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Drop;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the changes that a host sends back into rolls, checks them, and asks for whatever it lacks. */
final class RollReader {
    private static final double LONGEST_LEAP = 1e8;

    private final Fellows fellows;
    private final Table table;

    RollReader(Fellows fellows, Table table) {
        this.fellows = fellows;
        this.table = table;
    }

    /** Null if the change cannot be applied yet, or is not sound. */
    @Nullable
    Roll read(Fellow from, Charter charter, RollChange change, long now) {
        if (change.getLinesCount() > RoomLimits.LINES || change.getCardsCount() > change.getLinesCount()) {
            fellows.drop(Drop.TOO_LONG);
            return null;
        }
        if (!from.rolls.take(1, now)) {
            fellows.drop(Drop.RATE_LIMITED);
            return null;
        }
        Roll base = change.getBase() == 0
                ? Roll.EMPTY
                : from.offered.id() == change.getBase() ? from.offered : table.held(change.getBase(), Nanos.LONG_AGO);
        if (base != null && !Amendments.fit(change, base)) {
            fellows.drop(Drop.MALFORMED);
            return null;
        }
        Map<Long, Profile> cards = cards(from, change, now);
        Map<Integer, Entry> entries = new HashMap<>();
        if (base != null) {
            Amendments.apply(change, base).forEach(entry -> entries.put(entry.member(), entry));
        }
        change.getRemovedList().forEach(entries::remove);
        WantRoll.Builder lacking = WantRoll.newBuilder();
        for (Line line : change.getLinesList()) {
            Profile profile = cards.containsKey(line.getCard()) ? cards.get(line.getCard()) : known(line, from);
            if (profile == null) {
                lacking.addCards(line.getCard());
            } else {
                entries.put(line.getMember(), Entry.of(line, profile));
            }
        }
        if (base == null || lacking.getCardsCount() > 0) {
            fellows.send(from, RoomMessage.newBuilder().setWantRoll(lacking), now);
            return null;
        }
        Roll roll = new Roll(charter, change.getHeading(), entries.values());
        if (!roll.isSound() || leaps(roll.heading(), now)) {
            fellows.drop(Drop.MALFORMED);
            return null;
        }
        return roll;
    }

    /** A host that ran the counts up to their end would leave its successors no numbers. */
    private boolean leaps(Heading next, long now) {
        Heading own = table.roll().heading();
        return table.roll().id() != 0
                && (Math.abs((double) next.getTerm() - own.getTerm()) > LONGEST_LEAP
                        || Math.abs((double) next.getCensus() - own.getCensus()) > LONGEST_LEAP
                        || Math.abs((double) next.getClockMillis() - table.clockMillis(now)) > LONGEST_LEAP);
    }

    /** Cards are kept, so those that came with a change that failed need not come again. */
    private Map<Long, Profile> cards(Fellow from, RollChange change, long now) {
        Map<Long, Profile> cards = new HashMap<>();
        for (Signed card : change.getCardsList()) {
            Profile profile = fellows.check(card, from, now);
            if (profile != null) {
                cards.put(profile.id(), profile);
            }
        }
        from.cards.putAll(cards);
        Bounds.trim(from.cards.keySet(), RoomLimits.LINES);
        return from.cards;
    }

    private @Nullable Profile known(Line line, Fellow from) {
        Fellow owner = fellows.get(line.getMember());
        return Stream.concat(
                        Stream.of(table.own(), owner == null ? null : owner.profile),
                        Stream.of(table.roll(), from.offered)
                                .map(roll -> roll.entry(line.getMember()))
                                .filter(Objects::nonNull)
                                .map(Entry::profile))
                .filter(profile -> profile != null && profile.id() == line.getCard())
                .findFirst()
                .orElse(null);
    }
}

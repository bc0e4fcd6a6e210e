package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.room.Charter;
import io.kith.protocol.rpc.room.Heading;
import io.kith.protocol.rpc.room.Line;
import io.kith.protocol.time.Nanos;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** The host's keeping of the roll, for one spell as host: who is present, and what has been observed. */
final class Clerk {
    /** The clock and the delays are written this often, so that no roll is long the latest. */
    private static final long EDITION_NANOS = seconds(10);

    /** For each member: how long the first to come back from a split waits for the rest of its side. */
    private static final long GATHERING_NANOS = millis(6);

    /** A busy host's own questions may be what is lost, so a member must also have stopped calling. */
    private static final long ABSENT_NANOS = millis(1500);

    /** For a member to turn to a new host. */
    private static final long GRACE_NANOS = seconds(2);

    /** For a newcomer's first roll to reach it. */
    private static final long WELCOME_NANOS = seconds(6);

    /** After a split this long, the sides are two rooms. */
    private static final long KEPT_NANOS = seconds(600);

    /** No follower's word raises the term by more, so a liar cannot use the numbers up. */
    private static final long LONGEST_TERM_JUMP = 1000;

    private final Fellows fellows;
    private final Table table;
    private final Courier courier;
    private final Charter charter;
    private final RandomGenerator random;
    private final Consumer<Roll> adopt;
    private final Electorate electorate;
    private final Delays delays = new Delays();
    private final Heading.Builder heading;
    private final Map<Integer, Entry> entries = new LinkedHashMap<>();

    private final long tookOverAt;

    private long editionAt;
    private long gatheringUntil = Nanos.LONG_AGO;

    private boolean edited = true;

    /** Carries on from {@code last}, and gives each new roll to {@code adopt}. */
    Clerk(
            Fellows fellows,
            Table table,
            Roll last,
            Courier courier,
            RandomGenerator random,
            Consumer<Roll> adopt,
            long now) {
        this.fellows = fellows;
        this.table = table;
        this.charter = last.charter();
        this.random = random;
        this.courier = courier;
        this.adopt = adopt;
        this.electorate = new Electorate(fellows, now);
        this.heading = last.heading().toBuilder()
                .setPredecessor(last.host())
                .setHost(fellows.self())
                .setTerm(last.heading().getTerm() + 1)
                .setFirstTerm(last.heading().getTerm() + 1);
        this.tookOverAt = now;
        this.editionAt = now + EDITION_NANOS;
        last.entries().forEach(entry -> entries.put(entry.member(), entry));
        if (!entries.containsKey(fellows.self())) {
            admit(table.own(), Endpoint.getDefaultInstance(), now);
        }
    }

    boolean isLocked() {
        return heading.getLocked();
    }

    void setLocked(boolean locked) {
        heading.setLocked(locked);
        edited = true;
    }

    ByteString secret() {
        return heading.getInviteSecret();
    }

    void revokeInvites() {
        heading.setInviteSecret(Postcard.newKey(random));
        edited = true;
    }

    Collection<Entry> entries() {
        return entries.values();
    }

    /** Seats a player, in place of any earlier join of its own. */
    void admit(Profile profile, Endpoint seen, long now) {
        entries.values().removeIf(entry -> entry.profile().key().equals(profile.key()));
        if (entries.size() >= RoomLimits.LINES) {
            entries.values().stream()
                    .filter(entry -> !entry.counts())
                    .findFirst()
                    .ifPresent(entry -> entries.remove(entry.member()));
        }
        Line.Builder line = Line.newBuilder()
                .setMember(profile.member())
                .setCard(profile.id())
                .setPresent(true)
                .setJoinedMillis(table.clockMillis(now));
        put(Entry.of(line.build(), profile));
        noteSeen(profile.member(), seen);
    }

    void strike(int member) {
        edited |= entries.remove(member) != null;
    }

    /** The first word of where a member is seen stands. */
    void noteSeen(int member, Endpoint seen) {
        Entry entry = entries.get(member);
        if (entry != null && !entry.line().hasSeen() && Papers.isAddress(seen)) {
            put(entry.with(entry.line().toBuilder().setSeen(Addresses.bare(seen))));
        }
    }

    void onPulse(Fellow from, long now) {
        Roll roll = from.pulse.getRoll() == from.shared.id()
                ? from.shared
                : table.held(from.pulse.getRoll(), Nanos.LONG_AGO);
        if (roll != null) {
            from.shared = roll;
            delays.report(from.member(), roll, from.pulse.getRoundTripMillisList());
        }
        courier.onPulse(from, now);
    }

    void review(long now) {
        for (Entry entry : List.copyOf(entries.values())) {
            revise(entry, now);
        }
        Roll roll = table.roll();
        if (roll.host() == fellows.self()) {
            electorate.revise(roll, entries.values(), now).forEach(this::put);
            heading.setCensus(roll.heading().getCensus() + electorate.unpublishedChanges(roll, entries));
            recordDelays(roll, now);
        }
        if (edited && now >= gatheringUntil && courier.isFree(now)) {
            publish(now);
        }
        courier.sendChanges(now);
    }

    private void revise(Entry entry, long now) {
        int member = entry.member();
        Fellow fellow = fellows.get(member);
        Profile newest = member == fellows.self() ? table.own() : fellow == null ? null : fellow.profile;
        boolean longLost = !entry.isPresent()
                && now - Math.max(tookOverAt, fellow == null ? Nanos.LONG_AGO : fellow.heardAt) > KEPT_NANOS;
        if (fellows.isGone(member)
                || longLost
                || table.banned().containsKey(entry.profile().key())) {
            strike(member);
            return;
        }
        boolean present = member == fellows.self() || (fellow != null && isPresent(entry, fellow, now));
        if (present && !entry.isPresent() && fellow != null) {
            if (now > gatheringUntil + ABSENT_NANOS) {
                gatheringUntil = now + GATHERING_NANOS * entries.size();
            }
            long ahead = fellow.pulse.getTerm() - heading.getTerm();
            heading.setTerm(heading.getTerm() + (ahead > 0 && ahead < LONGEST_TERM_JUMP ? ahead + 1 : 0));
        }
        if (newest != null
                && newest.card().getVersion() > entry.profile().card().getVersion()
                && newest.key().equals(entry.profile().key())) {
            put(Entry.of(
                    entry.line().toBuilder()
                            .setPresent(present)
                            .setCard(newest.id())
                            .build(),
                    newest));
        } else if (present != entry.isPresent()) {
            put(entry.with(entry.line().toBuilder().setPresent(present)));
        }
    }

    private boolean isPresent(Entry entry, Fellow fellow, long now) {
        if (fellow.isSilent(now)
                && (entry.member() == heading.getPredecessor() || now - fellow.heardAt > ABSENT_NANOS)) {
            return false;
        }
        if (entry.isPresent()) {
            return fellow.pulse.getHost() == fellows.self()
                    || (fellow.pulse.getHost() == 0 && fellow.pulse.getRoll() != 0)
                    || !table.roll().isPresent(entry.member())
                    || fellow.heardAt
                            < Math.max(tookOverAt, fellow.seatedAt)
                                    + (fellow.pulse.getRoll() == 0 ? WELCOME_NANOS : GRACE_NANOS);
        }
        return fellow.follows(fellows.self(), Math.max(tookOverAt, now - Pulses.WATCH_NANOS))
                && entries.values().stream().filter(Entry::isPresent).count() < charter.getCapacity();
    }

    private void recordDelays(Roll roll, long now) {
        boolean edition = now >= editionAt;
        if (edition) {
            editionAt = now + EDITION_NANOS;
            edited = true;
        }
        if (edition || delays.isWorthALook(now)) {
            delays.report(fellows.self(), roll, Delays.measure(roll, fellows));
            for (Entry entry : List.copyOf(entries.values())) {
                if (entry.isPresent() && (edition || entry.line().getDelayMillis() == 0)) {
                    delays.median(entry.member(), roll)
                            .ifPresent(delay ->
                                    put(entry.with(entry.line().toBuilder().setDelayMillis(delay))));
                }
            }
        }
    }

    private void put(Entry entry) {
        edited |= !entry.equals(entries.put(entry.member(), entry));
    }

    private void publish(long now) {
        edited = false;
        courier.onPublished(now);
        adopt.accept(
                new Roll(charter, heading.setClockMillis(table.clockMillis(now)).build(), entries.values()));
    }
}

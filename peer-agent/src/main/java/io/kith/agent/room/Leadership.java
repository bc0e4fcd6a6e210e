package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.RoomEvent;
import io.kith.agent.mesh.Mesh;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.room.Charter;
import io.kith.protocol.rpc.room.Heading;
import io.kith.protocol.rpc.room.Line;
import io.kith.protocol.time.Nanos;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Acts on what {@link Succession} decides: takes the host's rolls, or takes up and lays down the host's duties. */
final class Leadership {
    /** How long the losing side keeps its own roll, so that its members change over together and lose no updates. */
    private static final long MERGE_NANOS = millis(700);

    /** The members of another side come back over several rolls, which are one healing. */
    private static final long HEALING_NANOS = seconds(3);

    private final Membership room;
    private final Mesh mesh;
    private @Nullable Duties duties;
    private long healedAt = Nanos.LONG_AGO;

    record Duties(Clerk clerk, Courier courier, Admissions admissions, Recovery recovery, Safekeeping safekeeping) {}

    Leadership(Membership room, Mesh mesh) {
        this.room = room;
        this.mesh = mesh;
    }

    /** Null unless this member is the host. */
    @Nullable
    Duties duties() {
        return duties;
    }

    void found(Charter charter, long now) {
        Profile own = room.table.own();
        Line line = Line.newBuilder()
                .setMember(own.member())
                .setCard(own.id())
                .setPresent(true)
                .setVotes(true)
                .setWillVote(true)
                .build();
        room.succession.follow(own.member(), now);
        takeOver(
                new Roll(
                        charter,
                        Heading.newBuilder()
                                .setInviteSecret(Postcard.newKey(mesh.station().random()))
                                .build(),
                        List.of(Entry.of(line, own))),
                now);
    }

    void review(long now) {
        if (room.succession.isHosting() && duties == null) {
            takeOver(room.table.roll(), now);
        } else if (!room.succession.isHosting() && duties != null) {
            stepDown();
        }
        if (duties != null) {
            serve(duties, now);
            return;
        }
        Fellow host = room.fellows.living(room.succession.host());

        if (host != null
                && isCurrent(host)
                && host.offered.host() == host.member()
                && host.offered.id() != room.table.roll().id()
                && isRipe(host.offered, now)) {
            host.skipped.forEach(roll -> room.table.remember(roll, now));
            host.skipped.clear();
            adopt(host.offered, now);
        }
    }

    void stepDown() {
        Duties former = duties;
        duties = null;
        if (former != null) {
            former.safekeeping.abandon();
        }
    }

    void adopt(Roll next, long now) {
        Roll old = room.table.roll();
        boolean newHost = next.host() != old.host();
        boolean merged = newHost && old.id() != 0 && (room.succession.isMerging() || !old.isPresent(next.host()));
        Profile host = Objects.requireNonNull(next.entry(next.host())).profile();
        List<Fellow> seated = room.table.adopt(next, now);
        if (!Spell.of(next).equals(Spell.of(old))) {
            room.snapshots.onSpell(Spell.of(next), host.key(), merged);
        }
        if (newHost) {
            room.fellows.all().forEach(fellow -> room.sponsor.consider(fellow, now));
        }
        // The last host's last rolls may have reached only some.
        if (newHost || !old.hasMajority()) {
            room.expulsions.noteAbsence(now);
        }
        room.expulsions.tell(seated, now);
        room.door.onRoll(next);
        room.panel.onRoll();
        room.verdicts.review(now);
        if (newHost && next.host() != room.fellows.self()) {
            announce(host);
        }
        if (merged
                || (now - healedAt > HEALING_NANOS
                        && seated.stream().anyMatch(fellow -> old.entry(fellow.member()) != null))) {
            healedAt = now;
            room.game.onEvent(new RoomEvent.Healed(host.player(), !merged));
        }
    }

    /** A host's roll may come before this member turns to it, or be left from an earlier spell. */
    private boolean isCurrent(Fellow host) {
        return host.offeredAt > room.succession.since() - Pulses.WATCH_NANOS
                || host.offered.heading().getTerm()
                        > room.table.roll().heading().getTerm();
    }

    private boolean isRipe(Roll offered, long now) {
        Roll own = room.table.roll();
        return offered.isPresent(room.fellows.self())
                && (!room.succession.isMerging()
                        || own.host() == offered.host()
                        || now - room.succession.since() > MERGE_NANOS
                        || offered.entries().stream()
                                .allMatch(entry -> entry.isPresent() || !own.isPresent(entry.member())));
    }

    private void takeOver(Roll last, long now) {
        Courier courier = new Courier(room.fellows, room.table, mesh.uplink(), now);
        Clerk clerk = new Clerk(
                room.fellows, room.table, last, courier, mesh.station().random(), roll -> adopt(roll, room.now()), now);

        Entry former = last.entry(last.host());
        boolean left = former != null
                && room.fellows.isGone(former.member())
                && !room.table.banned().containsKey(former.profile().key());
        duties = new Duties(
                clerk,
                courier,
                new Admissions(room.fellows, room.table, clerk, room.sponsor, room.game),
                new Recovery(
                        room.fellows,
                        room.table,
                        room.snapshots,
                        left && last.heirs().contains(room.fellows.self()),
                        now),
                new Safekeeping(room.fellows, room.table, room.snapshots, mesh.uplink()));
        room.pulses.callRoll(last, now, now);
    }

    private void serve(Duties duties, long now) {
        if (room.expulsions.isSpent(duties.clerk.secret())) {
            duties.clerk.revokeInvites();
        }
        duties.admissions.review(now);
        duties.clerk.review(now);
        if (duties.recovery.finish(now)) {
            announce(room.table.own());
        }
        if (duties.recovery.isDone()) {
            duties.safekeeping.review(now);
        }
    }

    private void announce(Profile host) {
        room.game.onEvent(new RoomEvent.HostChanged(
                host.player(), room.table.roll().heading().getTerm(), room.snapshots.latest()));
    }
}

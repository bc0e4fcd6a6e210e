package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.Applicant;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.room.Application;
import io.kith.protocol.rpc.room.Rejection;
import io.kith.protocol.rpc.room.RoomMessage;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The host's decisions on who may join. The room's own conditions come before the game is asked, and again after. */
final class Admissions {
    private static final long ANSWER_NANOS = seconds(30);
    /** For a newcomer to call, if its sponsor welcomed it just before going. */
    private static final long ORPHAN_NANOS = millis(600);

    private static final int MOST_DECLINED = 256;

    private final Fellows fellows;
    private final Table table;
    private final Clerk clerk;
    private final Sponsor own;
    private final RoomGame game;
    private final Map<Integer, Waiting> waiting = new LinkedHashMap<>();
    private final Set<Integer> declined = new LinkedHashSet<>();

    /** Those who have a line and have yet to call, since only their sponsors can tell them so. */
    private final Map<Integer, Unwelcomed> unwelcomed = new LinkedHashMap<>();

    private record Unwelcomed(int sponsor, long sponsoredAt) {}

    private record Waiting(Application application, Profile profile, int sponsor, long since) {}

    Admissions(Fellows fellows, Table table, Clerk clerk, Sponsor own, RoomGame game) {
        this.fellows = fellows;
        this.table = table;
        this.clerk = clerk;
        this.own = own;
        this.game = game;
    }

    void onApplication(int sponsor, Application application, Profile profile, long now) {
        int member = profile.member();
        // One who has knocked again, elsewhere, will have its welcome from there.
        unwelcomed.replace(member, new Unwelcomed(sponsor, now));
        if (waiting.containsKey(member) || clerk.entries().stream().anyMatch(entry -> entry.member() == member)) {
            return;
        }
        Waiting applicant = new Waiting(application, profile, sponsor, now);
        Rejection.Cause cause = waiting.size() >= RoomLimits.MEMBERS ? Rejection.Cause.CAUSE_FULL : obstacle(applicant);
        if (cause == null) {
            waiting.put(member, applicant);
            game.onJoinRequest(
                    member, new Applicant(profile.player(), profile.card().getName(), profile.attributes()));
        } else {
            reject(applicant, cause, now);
        }
    }

    void answer(int member, boolean approved, long now) {
        Waiting applicant = waiting.remove(member);
        if (applicant == null) {
            return;
        }
        if (!approved) {
            declined.add(member);
            Bounds.trim(declined, MOST_DECLINED);
        }
        Rejection.Cause cause = obstacle(applicant);
        if (cause != null || fellows.meet(applicant.profile, now) == null) {
            reject(applicant, cause == null ? Rejection.Cause.CAUSE_DECLINED : cause, now);
            return;
        }
        Entry earlier = earlierJoin(applicant.profile);
        Fellow replaced = earlier == null ? null : fellows.living(earlier.member());
        if (replaced != null) {
            fellows.send(
                    replaced,
                    RoomMessage.newBuilder().setRejection(rejection(replaced.member(), Rejection.Cause.CAUSE_REPLACED)),
                    now);
            fellows.dismiss(replaced, now);
        }
        clerk.admit(applicant.profile, applicant.application.getSeen(), now);
        clerk.noteSeen(applicant.sponsor, applicant.application.getDoor());
        if (!applicant.application.getReturning()) {
            unwelcomed.put(member, new Unwelcomed(applicant.sponsor, now));
        }
    }

    void review(long now) {
        unwelcomed.entrySet().removeIf(each -> isSettled(each, now));
        for (Waiting applicant : List.copyOf(waiting.values())) {
            if (now - applicant.since > ANSWER_NANOS) {
                answer(applicant.profile.member(), false, now);
            }
        }
    }

    /** A newcomer whose sponsor has gone loses its line, or it would stand in the table without being in the room. */
    private boolean isSettled(Map.Entry<Integer, Unwelcomed> each, long now) {
        Fellow newcomer = fellows.living(each.getKey());
        int sponsor = each.getValue().sponsor;
        if (newcomer == null || newcomer.pulse.getRoll() != 0) {
            return true;
        }
        if (table.shows(sponsor)) {
            each.setValue(new Unwelcomed(sponsor, now));
        } else if (now - each.getValue().sponsoredAt > ORPHAN_NANOS) {
            clerk.strike(newcomer.member());
            return true;
        }
        return false;
    }

    private Rejection.@Nullable Cause obstacle(Waiting applicant) {
        Profile profile = applicant.profile;
        Entry earlier = earlierJoin(profile);
        if (table.banned().containsKey(profile.key())) {
            return Rejection.Cause.CAUSE_EXPELLED;
        }
        if (!Postcard.matches(
                Sponsor.proof(clerk.secret(), profile.card().getSessionKey()), applicant.application.getProof())) {
            return Rejection.Cause.CAUSE_REVOKED;
        }
        if (declined.contains(profile.member())
                || fellows.isGone(profile.member())
                || profile.key().equals(table.own().key())) {
            return Rejection.Cause.CAUSE_DECLINED;
        }
        if (earlier != null && earlier.isPresent() && applicant.application.getReturning()) {
            return Rejection.Cause.CAUSE_REPLACED;
        }
        // A player who is back after a crash has a place already.
        if (earlier == null && clerk.isLocked()) {
            return Rejection.Cause.CAUSE_LOCKED;
        }
        return clerk.entries().stream()
                                .filter(entry -> entry.counts() && !entry.equals(earlier))
                                .count()
                        >= table.roll().charter().getCapacity()
                ? Rejection.Cause.CAUSE_FULL
                : null;
    }

    private @Nullable Entry earlierJoin(Profile profile) {
        return clerk.entries().stream()
                .filter(entry -> entry.profile().key().equals(profile.key()))
                .findAny()
                .orElse(null);
    }

    private void reject(Waiting applicant, Rejection.Cause cause, long now) {
        Rejection rejection = rejection(applicant.profile.member(), cause);
        Fellow sponsor = fellows.living(applicant.sponsor);
        if (sponsor != null) {
            fellows.send(sponsor, RoomMessage.newBuilder().setRejection(rejection), now);
        } else {
            own.onRejection(rejection, now);
        }
    }

    private static Rejection rejection(int member, Rejection.Cause cause) {
        return Rejection.newBuilder().setMember(member).setCause(cause).build();
    }
}

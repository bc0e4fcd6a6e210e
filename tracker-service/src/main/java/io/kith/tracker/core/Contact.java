package io.kith.tracker.core;

import com.google.protobuf.ByteString;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.Endpoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One player's half of a pair: what it should know of the other, and what it has been told. A half with no mirror is
 * a claim: a resumed agent says that it holds the contact, and the other has not come back yet to agree.
 */
final class Contact {
    final Player owner;
    final int member;

    @Nullable
    Contact mirror;

    ByteString salt;
    /** When the pair may be forgotten, unless it is near. */
    long keepUntil;

    int audience;
    int near;

    /** Whether the agent holds this member at all, and whether it holds the current salt. */
    boolean held;

    boolean introduced;
    int toldAudience;
    int toldNear;
    /** Null after a resume: an agent does not say which addresses it holds. */
    @Nullable
    List<Endpoint> toldAddresses = List.of();

    boolean inOutbox;
    boolean inNeighbours;
    boolean dropped;
    long surveyStamp;

    Contact(Player owner, int member, ByteString salt) {
        this.owner = owner;
        this.member = member;
        this.salt = salt;
    }

    /** Whether either of the two is near the other. */
    boolean close() {
        return near != 0 || (mirror != null && mirror.near != 0);
    }

    /** Sets the masks, as far as the owner has room for another receiver or near player. */
    void setMasks(int newAudience, int newNear, long now) {
        int allowedNear = near == 0 && owner.nearPlayers >= Tuning.NEAR_PLAYERS ? 0 : newNear;
        int allowedAudience = audience == 0 && owner.receivers >= Limits.RECEIVERS ? 0 : newAudience & allowedNear;
        if (allowedAudience == audience && allowedNear == near) {
            return;
        }
        boolean urgent = allowedAudience != audience || (allowedNear & ~near) != 0;
        owner.receivers += Integer.signum(allowedAudience) - Integer.signum(audience);
        owner.nearPlayers += Integer.signum(allowedNear) - Integer.signum(near);
        audience = allowedAudience;
        near = allowedNear;
        keepUntil(now + Tuning.NEAR_MEMORY_NANOS);
        listIfClose();
        owner.outbox.changed(this, urgent, now);
    }

    void keepUntil(long time) {
        if (mirror != null) {
            keepUntil = Math.max(keepUntil, time);
            mirror.keepUntil = keepUntil;
        }
    }

    void listIfClose() {
        if (mirror != null && close()) {
            list();
            mirror.list();
        }
    }

    private void list() {
        if (!inNeighbours) {
            inNeighbours = true;
            owner.neighbours.add(this);
        }
    }
}

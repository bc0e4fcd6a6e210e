package io.kith.tracker.core;

import com.google.protobuf.ByteString;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.Endpoint;
import java.util.List;
import java.util.Objects;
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
    int bands;
    int remoteness;

    /** The channels that the other receives wherever it is: as a group mate, or as an observer. */
    int bond;

    /** Whether the agent holds this member at all, and whether it holds the current salt. */
    boolean held;

    boolean introduced;
    /** The {@link Hearing} that the agent has. As an object, each would outlive a collection and have to be copied. */
    private long toldMasks;

    private long toldGrades;

    /** From a resume until what the agent was told has been checked against all that the tracker must know. */
    boolean resumed;
    /** Null after a resume: an agent does not say which addresses it holds. */
    @Nullable
    List<Endpoint> toldAddresses = List.of();

    boolean inOutbox;
    boolean inNeighbours;
    boolean dropped;

    Contact(Player owner, int member, ByteString salt) {
        this.owner = owner;
        this.member = member;
        this.salt = salt;
    }

    void told(Hearing hearing) {
        toldMasks = hearing.masks();
        toldGrades = hearing.grades();
    }

    boolean wasTold(Hearing hearing) {
        return toldMasks == hearing.masks() && toldGrades == hearing.grades();
    }

    /** Whether the agent has the same audience and near masks. */
    boolean wasToldPlacesOf(Hearing hearing) {
        return (int) toldMasks == hearing.places();
    }

    /** Whether either of the two is near the other. */
    boolean close() {
        return near != 0 || (mirror != null && mirror.near != 0);
    }

    /** Whether the pair must be kept, however long ago it was made. */
    boolean needed() {
        return close() || bond != 0 || (mirror != null && mirror.bond != 0);
    }

    void setMasks(int newAudience, int newNear, long now) {
        setMasks(newAudience, newNear, now, now);
    }

    /** Sets the masks, as far as the owner has room for another receiver or near player. It must know by {@code neededAt}. */
    void setMasks(int newAudience, int newNear, long neededAt, long now) {
        int allowedNear = near == 0 && owner.nearPlayers >= Tuning.NEAR_PLAYERS ? 0 : newNear;
        int allowedAudience = audience == 0 && owner.receivers >= owner.places() ? 0 : newAudience & allowedNear;
        if (allowedAudience == audience && allowedNear == near) {
            return;
        }
        boolean urgent = allowedAudience != audience || (allowedNear & ~near) != 0;
        owner.receivers += Integer.signum(allowedAudience) - Integer.signum(audience);
        owner.nearPlayers += Integer.signum(allowedNear) - Integer.signum(near);
        audience = allowedAudience;
        near = allowedNear;
        if (audience == 0) {
            bands = 0;
            remoteness = 0;
        }
        keepUntil(now + owner.world.memoryNanos);
        listIfClose();
        if (urgent) {
            owner.outbox.foresaw(this, neededAt, now);
        } else {
            owner.outbox.changed(this, false, now);
        }
    }

    /** A faster rate is wanted at once. A slower one only saves bytes, and can wait for a message to ride in. */
    void setDistance(int newBands, int newRemoteness, long now) {
        if (newBands != bands || newRemoteness != remoteness) {
            owner.outbox.changed(this, Gradient.anyNearer(newBands, bands), now);
            bands = newBands;
            remoteness = newRemoteness;
        }
    }

    /** Whether both halves had room for all of the channels. */
    boolean bindBoth(int channels, long now) {
        Contact other = Objects.requireNonNull(mirror);
        bind(channels, now);
        other.bind(channels, now);
        return bond == channels && other.bond == channels;
    }

    /** Sets the bond, as far as the owner has room for another, and each of its streams for another receiver. */
    void bind(int channels, long now) {
        if (channels == bond) {
            return;
        }
        int allowed = owner.observer ? channels : channels & (bond | owner.openToBonds());
        if (allowed == bond) {
            return;
        }
        for (int channel = 0; channel < Limits.CHANNELS; channel++) {
            owner.boundByChannel[channel] += (short) ((allowed >> channel & 1) - (bond >> channel & 1));
        }
        int change = Integer.signum(allowed) - Integer.signum(bond);
        owner.bonds += change;
        if (observed()) {
            owner.observers += change;
            owner.surveyAt = now;
        }
        bond = allowed;
        keepUntil(now + owner.world.memoryNanos);
        owner.outbox.changed(this, true, now);
    }

    private boolean observed() {
        return mirror != null && mirror.owner.observer;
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

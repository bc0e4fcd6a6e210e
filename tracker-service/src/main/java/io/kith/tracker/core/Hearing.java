package io.kith.tracker.core;

import io.kith.protocol.rpc.Held;
import io.kith.protocol.rpc.Proximity;

/** What an agent is to know of who hears whom, for one contact. The fields are those of {@link Proximity}. */
record Hearing(int audience, int near, int deaf, int barred, int bands, int remoteness, boolean hidden) {
    static final Hearing NONE = new Hearing(0, 0, 0, 0, 0, 0, false);

    /** No distance is graded so, so whatever is true differs from it. */
    private static final int UNKNOWN_REMOTENESS = 0xff;

    static Hearing of(Held held) {
        return new Hearing(
                held.getAudience(), held.getNear(), 0, 0, 0, held.getPlain() ? 0 : UNKNOWN_REMOTENESS, false);
    }

    /** While a pair's blocks are not known, it is taken to be blocked. An observer is beyond blocks. */
    static Hearing between(Contact contact, Player other) {
        Player owner = contact.owner;
        int personal = owner.world.channels().personal;
        boolean exempt = personal == 0 || owner.observer || other.observer;
        int blocked = exempt || owner.privacy.isAtPeaceWith(other.privacy) ? 0 : personal;
        int near = contact.near | contact.bond;
        int deaf = other.rights.getMayNotListen() | blocked | (owner.observer ? near : 0);
        return new Hearing(
                contact.audience | contact.bond,
                near,
                deaf & near,
                other.rights.getMayNotPublish() | owner.rights.getMayNotListen() | blocked,
                contact.bands,
                contact.remoteness,
                other.observer);
    }

    /** With {@link #grades}, all of it as numbers. A mask has a bit for each of 16 channels. */
    long masks() {
        return (long) barred << 48 | (long) deaf << 32 | Integer.toUnsignedLong(places());
    }

    int places() {
        return near << 16 | (audience & 0xffff);
    }

    long grades() {
        return (long) bands << 32 | remoteness << 1 | (hidden ? 1 : 0);
    }

    Proximity.Builder about(int member) {
        return Proximity.newBuilder()
                .setMember(member)
                .setAudience(audience)
                .setNear(near)
                .setDeaf(deaf)
                .setBarred(barred)
                .setBands(bands)
                .setRemoteness(remoteness)
                .setHidden(hidden);
    }
}

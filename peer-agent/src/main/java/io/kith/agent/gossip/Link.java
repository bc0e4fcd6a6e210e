package io.kith.agent.gossip;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.mesh.Contact;
import io.kith.protocol.rpc.Digest;
import io.kith.protocol.rpc.Signed;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.time.TokenBucket;

/** This agent's end of one link of the overlay: whether it pushes, when a digest is due, and how well it answers. */
final class Link {
    private static final long DIGEST_NANOS = millis(700);
    private static final long HURRIED_DIGEST_NANOS = millis(50);
    /** How long a direct path gets to open, before the link makes do with the gateway. */
    private static final long OPENING_NANOS = millis(1500);

    private static final long OPENING_CHECK_NANOS = millis(25);
    private static final long SILENCE_NANOS = millis(2500);
    private static final int MOST_UNANSWERED = 6;
    private static final int DUPLICATES_TO_PRUNE = 3;
    private static final int MOST_IDS = 128;

    final Contact contact;
    /** Stands for this link in a set of links. */
    final int bit;
    /** Enough for a newcomer to catch up with a world at its limit. */
    final TokenBucket answers = new TokenBucket(50, 400);

    boolean branch;
    /** For the next event that comes without one. */
    Signed passAhead = Signed.getDefaultInstance();
    /** Its events go unread until then, so that forgeries cannot keep this agent verifying. */
    long distrustedUntil = Nanos.LONG_AGO;
    /** Requests since its last answer. */
    int unanswered;
    /** The missing events that it has named. */
    int offers;

    private final long madeAt;
    private boolean greeted;
    private long sinceMillis;
    private boolean grafted;
    private boolean graftedByThem;
    private int duplicates;
    private long acknowledged;
    private long heard;
    private boolean owesDigest;
    private boolean hurried = true;
    private long digestAt = Nanos.LONG_AGO;
    private long awaitedSince = Nanos.NEVER;

    Link(Contact contact, int bit, long now) {
        this.contact = contact;
        this.bit = bit;
        this.madeAt = now;
    }

    boolean isOpen(long now) {
        return contact.isReachable() || !contact.sharesAddress() || now - madeAt >= OPENING_NANOS;
    }

    boolean wantsPushes() {
        return branch || graftedByThem;
    }

    /** Asks the other end to push. */
    void graft() {
        if (!branch && !grafted) {
            grafted = true;
            duplicates = 0;
            hurry();
        }
    }

    /** An event came both by this link and by another. A graft that keeps doing so is no longer needed. */
    void onDuplicate() {
        if (grafted && ++duplicates >= DUPLICATES_TO_PRUNE) {
            grafted = false;
            hurry();
        }
    }

    void hurry() {
        hurried = true;
        owesDigest = true;
    }

    void onPost() {
        awaitedSince = Nanos.NEVER;
    }

    void onDigest(Digest digest, long latest) {
        acknowledged = Math.max(acknowledged, Math.min(digest.getHeard(), latest));
        heard = Math.max(heard, digest.getThrough());
        owesDigest |= digest.getThrough() != 0 || digest.getGreeting();
        hurried |= !greeted;
        greeted = true;
        sinceMillis = digest.getSinceMillis();
        graftedByThem = digest.getGraft();
    }

    /** A link with nothing to tell and nothing to acknowledge is silent. */
    long digestDueAt(long latest, long now) {
        if (!owesDigest && acknowledged == latest) {
            return Nanos.NEVER;
        }
        return isOpen(now) ? digestAt + (hurried ? HURRIED_DIGEST_NANOS : DIGEST_NANOS) : now + OPENING_CHECK_NANOS;
    }

    /** A player who does not forward names only its own events. */
    Digest.Builder digest(Chronicle chronicle, boolean forwards, long now) {
        Digest.Builder digest = Digest.newBuilder().setHeard(heard).setGraft(grafted);
        if (greeted) {
            cover(digest, chronicle, forwards, now);
        }
        if (!greeted || digest.getThrough() != 0) {
            awaitedSince = Math.min(awaitedSince, now);
        }
        digestAt = now;
        owesDigest = false;
        hurried = false;
        return digest.setGreeting(!greeted);
    }

    private void cover(Digest.Builder digest, Chronicle chronicle, boolean forwards, long now) {
        long through = chronicle.latest();
        for (Chronicle.Entry entry : chronicle.after(acknowledged, now)) {
            if (digest.getIdsCount() + digest.getStrayIdsCount() == MOST_IDS) {
                through = entry.number - 1;
                break;
            }
            if ((entry.holders & bit) != 0 || entry.atMillis < sinceMillis || !(forwards || entry.own)) {
                continue;
            }
            if (entry.stray) {
                digest.addStrayIds(entry.id);
            } else {
                digest.addIds(entry.id);
            }
        }
        if (through > acknowledged) {
            digest.setThrough(through);
        }
    }

    /** Whether it has fallen silent, or names events and keeps them back. Each spell of either counts once. */
    boolean takeFailure(long now) {
        if (unanswered < MOST_UNANSWERED && awaitedSince > now - SILENCE_NANOS) {
            return false;
        }
        awaitedSince = Nanos.NEVER;
        unanswered = Math.min(unanswered, MOST_UNANSWERED / 2);
        return true;
    }
}

package io.kith.tracker.core;

import com.google.protobuf.ByteString;
import io.kith.protocol.Limits;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Makes and ends the pairs of one world. Both halves of a pair come and go together. */
final class Introductions {
    private static final int SALT_BYTES = 16;

    private final RandomGenerator random;
    private final WorkBudget work;

    /** The claims on each member who has not come back yet. */
    private final Int2ObjectOpenHashMap<Set<Contact>> awaited = new Int2ObjectOpenHashMap<>();

    private int contacts;

    Introductions(RandomGenerator random, WorkBudget work) {
        this.random = random;
        this.work = work;
    }

    /** How long to remember a pair that parts now, in a tracker that holds this many contacts. */
    static long memoryNanos(long contacts) {
        double room = Math.min(1, 2 - 2.0 * contacts / Tuning.ROOM_FOR_CONTACTS);
        return Math.max(Tuning.SHORTEST_MEMORY_NANOS, (long) (room * Tuning.NEAR_MEMORY_NANOS));
    }

    /** Those of all the world's players. */
    int contacts() {
        return contacts;
    }

    /** The first player's half of their pair, which is made if need be; null if either has no room for it. */
    @Nullable
    Contact introduce(Player one, Player other, long now) {
        return introduce(one, other, now, now);
    }

    private @Nullable Contact introduce(Player one, Player other, long neededAt, long now) {
        Contact known = one.contacts.get(other.member);
        if (known != null) {
            return known;
        }
        if (one.contacts.size() >= Limits.CONTACTS || other.contacts.size() >= Limits.CONTACTS) {
            return null;
        }
        work.spend(Tuning.INTRODUCTION_WORK, one.dense() || other.dense());
        Contact half = new Contact(one, other.member, ByteString.EMPTY);
        Contact mirror = new Contact(other, one.member, ByteString.EMPTY);
        one.contacts.put(other.member, half);
        other.contacts.put(one.member, mirror);
        contacts += 2;
        half.mirror = mirror;
        mirror.mirror = half;
        salt(half, mirror);
        half.owner.outbox.foresaw(half, neededAt, now);
        mirror.owner.outbox.foresaw(mirror, neededAt, now);
        return half;
    }

    /** As {@link #introduce}, at the cost of a pair that is only remembered if there is no other room. */
    @Nullable
    Contact introduceBeforeOthers(Player one, Player other, long neededAt, long now) {
        if (!one.contacts.containsKey(other.member)) {
            makeRoom(one, now);
            makeRoom(other, now);
        }
        return introduce(one, other, neededAt, now);
    }

    /** A half with no mirror, which lasts only for a while unless the other member confirms it. */
    Contact claim(Player player, int member, ByteString salt, long now) {
        Contact claim = new Contact(player, member, salt);
        claim.keepUntil = now + Tuning.SILENCE_NANOS;
        player.contacts.put(member, claim);
        contacts++;
        awaited.computeIfAbsent(member, unused -> new LinkedHashSet<>()).add(claim);
        return claim;
    }

    void confirm(Contact one, Contact other, long now) {
        boolean observed = one.owner.observer || other.owner.observer;
        // An agent does not say which of its contacts observe, so their claims were taken for those of neighbours.
        int claimed = one.near | one.bond | other.near | other.bond;
        if (observed) {
            for (Contact contact : List.of(one, other)) {
                contact.setMasks(0, 0, now);
                contact.bind(0, now);
            }
        }
        one.mirror = other;
        other.mirror = one;
        if (observed) {
            one.bindBoth(claimed, now);
        }
        one.keepUntil(now + one.owner.world.memoryNanos);
        one.listIfClose();
        for (Contact contact : List.of(one, other)) {
            stopAwaiting(contact);
            contact.owner.outbox.changed(contact, true, now);
        }
    }

    /** Ends the claims that a member who is back has not confirmed: they are to keys that it has dropped. */
    void refuteClaimsOn(int member, long now) {
        List.copyOf(awaited.getOrDefault(member, Set.of())).forEach(claim -> part(claim, true, now));
    }

    /** Introduces a pair again, with a fresh salt. */
    void renew(Contact half, Contact mirror, long now) {
        salt(half, mirror);
        for (Contact contact : List.of(half, mirror)) {
            contact.introduced = false;
            contact.owner.outbox.changed(contact, true, now);
        }
    }

    private void salt(Contact half, Contact mirror) {
        byte[] salt = new byte[SALT_BYTES];
        random.nextBytes(salt);
        half.salt = ByteString.copyFrom(salt);
        mirror.salt = half.salt;
    }

    /** A neighbour matters more than a memory or a bridge, so a full player gives up the one that would end first. */
    private void makeRoom(Player player, long now) {
        if (player.contacts.size() >= Limits.CONTACTS) {
            work.spend(Limits.CONTACTS);
            player.contacts.values().stream()
                    .filter(contact -> !contact.needed())
                    .min(Comparator.comparingLong(contact -> contact.keepUntil))
                    .ifPresent(contact -> part(contact, true, now));
        }
    }

    /** Ends the pairs that nothing has kept alive, and the claims that nobody has confirmed. */
    void sweep(Player player, long now) {
        if (now < player.forgetAt) {
            return;
        }
        // Only a newcomer has claims, and they alone must end on time.
        boolean newcomer = now - player.arrivedAt < Tuning.SILENCE_NANOS;
        player.forgetAt = newcomer ? now : now + Tuning.FORGETTING_NANOS;
        List<Contact> ended = new ArrayList<>();
        for (Contact contact : player.contacts.values()) {
            if (now >= contact.keepUntil && (contact.mirror == null || !contact.needed())) {
                ended.add(contact);
            }
        }
        ended.forEach(contact -> part(contact, contact.needed(), now));
    }

    void part(Contact contact, boolean urgent, long now) {
        drop(contact, urgent, now);
        if (contact.mirror == null) {
            stopAwaiting(contact);
        } else {
            drop(contact.mirror, urgent, now);
        }
    }

    private void stopAwaiting(Contact claim) {
        Set<Contact> claims = awaited.get(claim.member);
        claims.remove(claim);
        if (claims.isEmpty()) {
            awaited.remove(claim.member);
        }
    }

    private void drop(Contact contact, boolean urgent, long now) {
        contact.setMasks(0, 0, now);
        contact.bind(0, now);
        contact.dropped = true;
        contact.owner.contacts.remove(contact.member);
        contacts--;
        if (contact.held) {
            contact.owner.outbox.forget(contact.member, urgent, now);
        }
    }
}

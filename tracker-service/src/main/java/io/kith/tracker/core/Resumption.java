package io.kith.tracker.core;

import io.kith.protocol.Limits;
import io.kith.protocol.rpc.Held;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Squares what a returning agent holds with what the tracker knows. An agent's word alone gets it nothing new: a claim
 * only keeps what it has for a while, and becomes a pair when the other side claims the same salt.
 */
final class Resumption {
    private static final int CHANNEL_BITS = (1 << Limits.CHANNELS) - 1;

    private final World world;
    private final Introductions introductions;

    /** The claims on each member who has not come back yet. */
    private final Int2ObjectOpenHashMap<List<Contact>> awaited = new Int2ObjectOpenHashMap<>();

    private long pruneAt;

    Resumption(World world, Introductions introductions) {
        this.world = world;
        this.introductions = introductions;
    }

    /** For a player that this tracker has not seen. */
    void adopt(Player player, List<Held> view, long now) {
        for (Held held : view) {
            if (player.contacts.containsKey(held.getMember())) {
                continue;
            }
            Player other = world.member(held.getMember());
            Contact theirs = other == null ? null : other.contacts.get(player.member);
            if (other == null) {
                awaited.computeIfAbsent(held.getMember(), unused -> new ArrayList<>())
                        .add(claim(player, held, now));
            } else if (theirs != null && held.getSalt().equals(theirs.salt)) {
                confirm(claim(player, held, now), theirs, now);
            } else {
                player.outbox.forget(held.getMember(), true, now);
            }
        }
        // Those whom the player did not confirm hold keys that it has dropped.
        for (Contact claim : Objects.requireNonNullElse(awaited.remove(player.member), List.<Contact>of())) {
            if (claim.mirror == null && !claim.dropped) {
                introductions.part(claim, true, now);
            }
        }
    }

    /** For a player whose stream broke, and who may have missed any of the last messages. */
    void catchUp(Player player, List<Held> view, long now) {
        Int2ObjectOpenHashMap<Held> holds = new Int2ObjectOpenHashMap<>();
        for (Held held : view) {
            if (holds.put(held.getMember(), held) == null && !player.contacts.containsKey(held.getMember())) {
                player.outbox.forget(held.getMember(), true, now);
            }
        }
        for (Contact contact : List.copyOf(player.contacts.values())) {
            Held held = holds.get(contact.member);
            boolean saltWasSent = contact.introduced;
            believe(contact, held == null ? Held.getDefaultInstance() : held);
            contact.held = held != null;
            contact.introduced = held != null && held.getSalt().equals(contact.salt);
            player.outbox.changed(contact, true, now);
            if (saltWasSent && !contact.introduced) {
                if (contact.mirror == null) {
                    introductions.part(contact, true, now);
                } else {
                    introductions.renew(contact, contact.mirror, now);
                }
            }
        }
    }

    void tick(long now) {
        if (now >= pruneAt) {
            awaited.values().removeIf(claims -> {
                claims.removeIf(claim -> claim.dropped);
                return claims.isEmpty();
            });
            awaited.trim();
            pruneAt = now + Tuning.SILENCE_NANOS;
        }
    }

    private static Contact claim(Player player, Held held, long now) {
        Contact claim = new Contact(player, held.getMember(), held.getSalt());
        player.contacts.put(claim.member, claim);
        believe(claim, held);
        claim.held = true;
        claim.introduced = true;
        claim.keepUntil = now + Tuning.SILENCE_NANOS;
        claim.setMasks(held.getAudience() & CHANNEL_BITS, (held.getAudience() | held.getNear()) & CHANNEL_BITS, now);
        return claim;
    }

    private static void confirm(Contact mine, Contact theirs, long now) {
        mine.mirror = theirs;
        theirs.mirror = mine;
        mine.keepUntil(now + Tuning.NEAR_MEMORY_NANOS);
        mine.listIfClose();
        mine.owner.outbox.changed(mine, true, now);
        theirs.owner.outbox.changed(theirs, true, now);
    }

    private static void believe(Contact contact, Held held) {
        contact.toldAudience = held.getAudience();
        contact.toldNear = held.getNear();
        contact.toldAddresses = null;
    }
}

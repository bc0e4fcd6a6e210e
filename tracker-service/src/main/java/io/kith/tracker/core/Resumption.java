package io.kith.tracker.core;

import io.kith.protocol.rpc.Held;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;

/**
 * Squares what a returning agent holds with what the tracker knows. An agent's word alone gets it nothing new: a claim
 * only keeps what it has for a while, and becomes a pair when the other side claims the same salt.
 */
final class Resumption {

    private final World world;
    private final Introductions introductions;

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
                claim(player, held, now);
            } else if (theirs != null && held.getSalt().equals(theirs.salt)) {
                introductions.confirm(claim(player, held, now), theirs, now);
            } else {
                player.outbox.forget(held.getMember(), true, now);
            }
        }
        introductions.refuteClaimsOn(player.member, now);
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

    private Contact claim(Player player, Held held, long now) {
        Contact claim = introductions.claim(player, held.getMember(), held.getSalt(), now);
        believe(claim, held);
        claim.held = true;
        claim.introduced = true;

        ChannelMasks channels = world.channels();
        int ofAreas = channels.all & ~channels.ofGroups;
        claim.setMasks(held.getAudience() & ofAreas, (held.getAudience() | held.getNear()) & ofAreas, now);
        claim.bind(held.getAudience() & channels.ofGroups, now);
        return claim;
    }

    private static void believe(Contact contact, Held held) {
        contact.told(held.getSalt().isEmpty() ? Hearing.NONE : Hearing.of(held));
        contact.resumed = true;
        contact.toldAddresses = null;
    }
}

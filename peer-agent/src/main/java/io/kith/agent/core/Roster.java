package io.kith.agent.core;

import io.kith.agent.Neighbour;
import io.kith.agent.mesh.Channels;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.receiver.Inbox;
import io.kith.agent.relay.Relay;
import io.kith.agent.source.Outbox;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.Introduction;
import io.kith.protocol.rpc.Proximity;
import java.util.List;

/** Keeps every part of an agent, and the game, in step with who it has been introduced to and how near they are. */
final class Roster {
    private final Mesh mesh;
    private final Channels channels;
    private final Outbox outbox;
    private final Relay relay;
    private final Inbox inbox;
    private final Roles roles;
    private final Game game;

    Roster(Mesh mesh, Channels channels, Outbox outbox, Relay relay, Inbox inbox, Roles roles, Game game) {
        this.mesh = mesh;
        this.channels = channels;
        this.outbox = outbox;
        this.relay = relay;
        this.inbox = inbox;
        this.roles = roles;
        this.game = game;
    }

    void introduce(Introduction introduction, long now) {
        int member = introduction.getMember();
        Contact old = mesh.contact(member);
        if (old == null) {
            add(introduction, Proximity.getDefaultInstance(), now);
        } else if (!old.connection().salt().equals(introduction.getSalt())) {
            // To the game it is the same neighbour, who never left.
            Proximity proximity = old.proximity();
            remove(old, now);
            add(introduction, proximity, now);
        }
        setAddresses(member, introduction.getAddressesList(), now);
    }

    private void add(Introduction introduction, Proximity proximity, long now) {
        mesh.add(introduction);
        Contact added = mesh.contact(introduction.getMember());
        if (added != null) {
            inbox.hearing().tell(added, now);
            added.setProximity(proximity);
            outbox.onProximity(added, now);
        }
    }

    void setAddresses(int member, List<Endpoint> addresses, long now) {
        Contact contact = mesh.contact(member);
        if (contact == null) {
            return;
        }
        if (addresses.isEmpty() && contact.sharesAddress()) {
            outbox.cutOff(contact, now);
            relay.forget(contact);
        }
        mesh.setAddresses(contact, addresses, now);
        outbox.replan();
    }

    void setProximity(Proximity proximity, long now) {
        Contact contact = mesh.contact(proximity.getMember());
        if (contact == null) {
            return;
        }
        int before = shown(contact.proximity());
        int crossed = before ^ shown(proximity);
        contact.setProximity(proximity);
        outbox.onProximity(contact, now);
        for (; crossed != 0; crossed &= crossed - 1) {
            ChannelSpec channel = channels.get(Integer.numberOfTrailingZeros(crossed));
            if (channel != null && (before & Integer.lowestOneBit(crossed)) == 0) {
                game.onEnter(new Neighbour(contact.player(), channel.getName()));
            } else if (channel != null) {
                game.onLeave(new Neighbour(contact.player(), channel.getName()));
            }
        }
    }

    private static int shown(Proximity proximity) {
        return proximity.getHidden() ? 0 : proximity.getAudience();
    }

    void forget(int member, long now) {
        setProximity(Proximity.newBuilder().setMember(member).build(), now);
        Contact contact = mesh.contact(member);
        if (contact != null) {
            remove(contact, now);
        }
    }

    private void remove(Contact contact, long now) {
        contact.setProximity(Proximity.getDefaultInstance());
        outbox.onProximity(contact, now);
        outbox.cutOff(contact, now);
        relay.forget(contact);
        inbox.forget(contact);
        roles.forget(contact, now);
        mesh.remove(contact);
    }
}

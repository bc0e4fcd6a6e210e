package io.kith.agent.mesh;

import com.google.protobuf.ByteString;
import io.kith.protocol.Endpoints;
import io.kith.protocol.link.AddressKind;
import io.kith.protocol.link.Connection;
import io.kith.protocol.link.Station;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.GatewayIntroduction;
import io.kith.protocol.rpc.Introduction;
import io.kith.protocol.rpc.Observed;
import io.kith.protocol.rpc.Thinned;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import io.netty.util.collection.LongObjectHashMap;
import io.netty.util.collection.LongObjectMap;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table of connections. It takes each datagram to its connection, and passes on what that does not handle. */
public final class Mesh {
    private final Station station;
    private final Fallback fallback = new Fallback();
    private final Uplink uplink;
    private final Map<Integer, Contact> contacts = new LinkedHashMap<>();
    private final IntObjectMap<Contact> byMember = new IntObjectHashMap<>();
    private final LongObjectMap<Remote> byConnectionId = new LongObjectHashMap<>();
    private final Presence presence = new Presence();
    private Dialer dialer = Dialer.NONE;

    /** Takes updates and control messages, with who sent them. */
    public interface Listener {
        void onCarrier(Remote from, Frame.Carrier frame, long now);

        void onControl(Contact from, Control control, long now);

        default void onPost(Contact from, Frame.Post post, boolean tunnelled, long now) {}

        default void onMessage(Contact from, int lane, ByteString message, long now) {}

        default void onThinned(Thinned thinned, long now) {}
    }

    /** The station must send through the pacer. */
    public Mesh(Station station, Pacer pacer) {
        this.station = station;
        this.uplink = new Uplink(station, pacer, fallback);
    }

    public Station station() {
        return station;
    }

    public Uplink uplink() {
        return uplink;
    }

    public Fallback fallback() {
        return fallback;
    }

    public Presence presence() {
        return presence;
    }

    public void setDialer(Dialer dialer) {
        this.dialer = dialer;
    }

    public @Nullable Contact contact(int member) {
        return byMember.get(member);
    }

    public Collection<Contact> contacts() {
        return Collections.unmodifiableCollection(contacts.values());
    }

    /** Adds a player who is not a contact yet. One whose key is unusable is left out, and counted. */
    public void add(Introduction introduction) {
        try {
            Contact contact = new Contact(
                    introduction, new Connection(station, introduction.getPublicKey(), introduction.getSalt()));
            contacts.put(contact.member(), contact);
            byMember.put(contact.member(), contact);
            byConnectionId.put(contact.connection.id(), contact);
        } catch (IllegalArgumentException unusableKey) {
            station.drop(Drop.MALFORMED);
        }
    }

    public void remove(Contact contact) {
        contacts.remove(contact.member());
        byMember.remove(contact.member());
        close(contact);
    }

    /** With no addresses, the two may no longer reach each other directly. */
    public void setAddresses(Contact contact, List<Endpoint> addresses, long now) {
        contact.setAddresses(
                Endpoints.addresses(addresses).stream()
                        .filter(address -> !AddressKind.isTls(address))
                        .toList(),
                now);
        uplink.watch(contact);
    }

    public void setGateway(GatewayIntroduction introduction, long now) {
        GatewayLine gateway = fallback.latest();
        if (gateway == null || !gateway.connection.salt().equals(introduction.getSalt())) {
            gateway = new GatewayLine(
                    new Connection(station, introduction.getPublicKey(), introduction.getSalt()), dialer, now);
            byConnectionId.put(gateway.connection.id(), gateway);
            GatewayLine dropped = fallback.moveTo(gateway);
            if (dropped != null) {
                dropped.hangUpAllBut(null);
                close(dropped);
            }
        }
        gateway.introduce(introduction, now);
        uplink.watch(gateway);
    }

    /** The addresses of the socket on the host's interfaces. */
    public void setInterfaces(List<InetSocketAddress> addresses, long now) {
        if (presence.setInterfaces(addresses)) {
            checkGateway(now);
        }
    }

    /** The driver has reason to think that the way to the gateway has changed. */
    public void checkGateway(long now) {
        GatewayLine gateway = fallback.latest();
        if (gateway != null) {
            gateway.connection.path().check(now);
            uplink.watch(gateway);
        }
    }

    /** Looks after the way to the gateway. Call at least every 100 ms. */
    public void tick(long now) {
        GatewayLine gateway = fallback.latest();
        if (gateway != null) {
            gateway.tick(presence, this::isInCompany, now);
            uplink.watch(gateway);
        }
    }

    public void receive(InetSocketAddress from, byte[] datagram, int length, long now, Listener listener) {
        Remote remote = addressed(datagram, length);
        if (remote instanceof Contact contact && !contact.sharesAddress()) {
            // Even an answer to a challenge would show that this player is at this address.
            station.drop(Drop.UNEXPECTED);
        } else if (remote != null) {
            open(remote, datagram, length, from, now, listener);
        }
    }

    private @Nullable Remote addressed(byte[] datagram, int length) {
        Drop fault = Datagram.screen(datagram, length);
        Remote remote = fault == null ? byConnectionId.get(Datagram.connectionId(datagram)) : null;
        if (remote == null) {
            station.drop(fault == null ? Drop.UNKNOWN_CONNECTION : fault);
        }
        return remote;
    }

    private void open(
            Remote remote, byte[] datagram, int length, @Nullable InetSocketAddress from, long now, Listener listener) {
        boolean authentic = remote.connection.receive(datagram, length, from, now, new Connection.Listener() {
            @Override
            public void onFrame(Frame frame, long now) {
                if (frame instanceof Frame.Carrier carrier) {
                    listener.onCarrier(remote, carrier, now);
                } else if (frame instanceof Frame.Tunnel tunnel && !(remote instanceof Contact)) {
                    untunnel(tunnel.datagram().toByteArray(), now, listener);
                } else if (frame instanceof Frame.Tunnel tunnel && fallback.hasGoBetweens()) {
                    passOn(tunnel, now, listener);
                } else {
                    station.drop(Drop.UNEXPECTED);
                }
            }

            @Override
            public void onControl(Control control, long now) {
                if (remote instanceof Contact contact) {
                    listener.onControl(contact, control, now);
                } else if (control.hasThinned()) {
                    listener.onThinned(control.getThinned(), now);
                } else if (control.hasObserved() && remote.equals(fallback.latest())) {
                    onObserved(remote, control.getObserved(), now);
                }
            }

            @Override
            public void onPost(Frame.Post post, long now) {
                if (remote instanceof Contact contact) {
                    listener.onPost(contact, post, from == null, now);
                }
            }

            @Override
            public void onMessage(int lane, ByteString message, long now) {
                if (remote instanceof Contact contact) {
                    listener.onMessage(contact, lane, message, now);
                }
            }
        });
        if (authentic && remote instanceof Contact contact) {
            contact.tunnelledInARow = from == null ? contact.tunnelledInARow + 1 : 0;
        }
        if (authentic && from != null) {
            presence.heard(from, now);
        }
        uplink.watch(remote);
    }

    private boolean isInCompany() {
        return contacts.values().stream().anyMatch(contact -> contact.near() != 0);
    }

    /** After a move, other players' NATs know only the old address, so the gateway carries all until they answer. */
    private void onObserved(Remote gateway, Observed observed, long now) {
        if (presence.setObserved(gateway, Endpoints.addresses(observed.getAddressesList()))) {
            for (Contact contact : contacts.values()) {
                contact.connection.path().reopen(now);
                uplink.watch(contact);
            }
        }
    }

    /** A datagram that a player has tunnelled is for us if we know its connection, and else for the member named. */
    private void passOn(Frame.Tunnel tunnel, long now, Listener listener) {
        byte[] datagram = tunnel.datagram().toByteArray();
        Contact receiver = contact(tunnel.member());
        if (Datagram.screen(datagram, datagram.length) != null
                || byConnectionId.containsKey(Datagram.connectionId(datagram))) {
            untunnel(datagram, now, listener);
        } else if (receiver == null || !receiver.isReachable()) {
            station.drop(Drop.NO_PATH);
        } else {
            // It goes on to nobody, so that a receiver who does not know the connection cannot send it round again.
            uplink.send(receiver, new Frame.Tunnel(0, tunnel.datagram()), now);
        }
    }

    private void untunnel(byte[] datagram, long now, Listener listener) {
        if (addressed(datagram, datagram.length) instanceof Contact contact) {
            open(contact, datagram, datagram.length, null, now, listener);
        }
    }

    private void close(Remote remote) {
        byConnectionId.remove(remote.connection.id());
        uplink.close(remote);
    }
}

package io.kith.gateway.rooms;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.gateway.fanout.Gateway;
import io.kith.gateway.fanout.TrackerLine;
import io.kith.protocol.Endpoints;
import io.kith.protocol.Limits;
import io.kith.protocol.room.Cookies;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.Admit;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.Located;
import io.kith.protocol.rpc.Seat;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.rpc.WorldRules;
import io.kith.protocol.rpc.room.Enrolled;
import io.kith.protocol.rpc.room.Note;
import io.kith.protocol.rpc.room.Passing;
import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.Drop;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Seats players who have a room's pass, and passes knocks and their answers among them. A pass follows from the
 * admission key and the room's id, so nothing is stored, and after a restart the rooms simply enrol again.
 */
public final class RoomLobby implements Gateway.Lobby {
    /** Members renew every 5 s. */
    private static final long LAPSE_NANOS = seconds(30);

    /** Knocks go only to those who have renewed on time. */
    private static final long ALIVE_NANOS = seconds(7);

    /** One member may have crashed, or be cut off. */
    private static final int KNOCKED_ON = 3;

    private static final int HOLD_MICROS = 4000;

    private final Gateway gateway;
    private final String admissionKey;
    private final Quota quota;
    private final Cookies cookies;
    private final Map<Long, Room> rooms = new LinkedHashMap<>();
    private final TrackerLine line;
    private ByteString lastSalt = ByteString.EMPTY;

    private static final class Room {
        final long id;
        final ByteString pass;
        final Map<Integer, Guest> guests = new LinkedHashMap<>();

        final TokenBucket admissions = new TokenBucket(4, Quota.SEATS_IN_A_ROOM);
        int turn;

        Room(long id, ByteString pass) {
            this.id = id;
            this.pass = pass;
        }

        long seatsOf(InetSocketAddress address) {
            ByteString household = household(address);
            return guests.values().stream()
                    .filter(guest -> guest.household.equals(household))
                    .count();
        }
    }

    private static final class Guest {
        final ByteString sessionKey;
        final ByteString household;
        final TokenBucket passings = new TokenBucket(10, Quota.SEATS_IN_A_ROOM);
        ByteString salt = ByteString.EMPTY;

        /** Where it has answered the gateway's challenge, which takes its secret key; until then, where it enrolled. */
        InetSocketAddress address;

        boolean inside;
        long renewedAt;

        Guest(ByteString sessionKey, InetSocketAddress address) {
            this.sessionKey = sessionKey;
            this.household = household(address);
            this.address = address;
        }
    }

    private RoomLobby(Gateway gateway, String admissionKey, Quota quota, RandomGenerator random) {
        this.gateway = gateway;
        this.admissionKey = admissionKey;
        this.quota = quota;
        this.cookies = new Cookies(random);
        this.line = gateway.connect(List.of(), this::onReport);
    }

    /** Its owner calls {@link #expire} about once a second. */
    public static RoomLobby open(Gateway gateway, String admissionKey, Quota quota, RandomGenerator random) {
        RoomLobby lobby = new RoomLobby(gateway, admissionKey, quota, random);
        gateway.setLobby(lobby);
        return lobby;
    }

    @Override
    public void receive(byte[] datagram, int length, InetSocketAddress from, long now) {
        if (!Postcard.isOne(datagram, length)) {
            gateway.drop(Drop.TOO_SHORT);
            return;
        }
        long id = Postcard.room(datagram);
        Room room = rooms.get(id);
        ByteString pass = room == null ? Postcard.pass(admissionKey, id) : room.pass;
        Note note = Postcard.read(datagram, length, pass);
        if (note == null) {
            gateway.drop(Drop.FORGED);
        } else if (note.hasEnrol() && length >= Postcard.REQUEST_BYTES && Postcard.member(note.getSessionKey()) != 0) {
            Enrolled.Builder answer =
                    Enrolled.newBuilder().setNonce(note.getEnrol().getNonce());
            if (cookies.accepts(note.getCookie(), from, note.getSessionKey(), now)) {
                enrol(room == null ? new Room(id, pass) : room, note, from, answer, now);
            }
            gateway.sendUnconnected(
                    from,
                    Postcard.write(
                            id,
                            pass,
                            Note.newBuilder()
                                    .setCookie(cookies.give(from, note.getSessionKey(), now))
                                    .setEnrolled(answer)));
        } else if (room == null || !note.hasPassing() || !pass(room, note, from, now)) {
            gateway.drop(Drop.UNEXPECTED);
        }
    }

    public void expire(long now) {
        ToGateway.Builder orders = ToGateway.newBuilder();
        for (Room room : rooms.values()) {
            room.guests.forEach((member, guest) -> {
                if (now - guest.renewedAt > LAPSE_NANOS) {
                    orders.addReleases(seat(room, member));
                }
            });
            room.guests.values().removeIf(guest -> now - guest.renewedAt > LAPSE_NANOS);
        }
        line.receive(orders.build(), now);
        orders.clear();
        rooms.values().stream()
                .filter(room -> room.guests.isEmpty())
                .forEach(room -> orders.addClosedWorlds(name(room)));
        rooms.values().removeIf(room -> room.guests.isEmpty());
        line.receive(orders.build(), now);
    }

    private void enrol(Room room, Note note, InetSocketAddress from, Enrolled.Builder answer, long now) {
        int member = Postcard.member(note.getSessionKey());
        Guest guest = room.guests.get(member);
        if (guest == null) {
            guest = admit(room, note.getSessionKey(), from, now);
        }
        if (guest == null || !guest.sessionKey.equals(note.getSessionKey())) {
            answer.setFull(true);
            return;
        }
        // Every member knows the others' public keys, so an enrolment from elsewhere changes nothing of a seat.
        if (guest.address.equals(from)) {
            guest.inside = note.getEnrol().getInside();
            guest.renewedAt = now;
        }
        answer.setGatewayKey(gateway.publicKey()).setSalt(guest.salt).setSeen(Endpoints.of(from));
    }

    private @Nullable Guest admit(Room room, ByteString sessionKey, InetSocketAddress from, long now) {
        boolean opening = !rooms.containsKey(room.id);
        if ((opening && rooms.size() >= quota.rooms())
                || room.guests.size() >= Quota.SEATS_IN_A_ROOM
                || room.seatsOf(from) >= Quota.SEATS_FOR_AN_ADDRESS
                || !room.admissions.take(1, now)) {
            return null;
        }
        ToGateway.Builder orders = ToGateway.newBuilder();
        if (opening) {
            rooms.put(room.id, room);
            orders.addWorlds(rules(room));
        }
        int member = Postcard.member(sessionKey);
        lastSalt = ByteString.EMPTY;
        line.receive(
                orders.addAdmits(Admit.newBuilder()
                                .setSeat(seat(room, member))
                                .setPlayer(name(room))
                                .setPublicKey(sessionKey))
                        .build(),
                now);
        if (lastSalt.isEmpty()) {
            return null;
        }
        Guest guest = new Guest(sessionKey, from);
        guest.salt = lastSalt;
        room.guests.put(member, guest);
        return guest;
    }

    private boolean pass(Room room, Note note, InetSocketAddress from, long now) {
        int sender = Postcard.member(note.getSessionKey());
        Guest guest = room.guests.get(sender);
        Passing passing = note.getPassing();
        if (guest == null
                || !guest.address.equals(from)
                || passing.getDatagram().size() > 2 * Postcard.REQUEST_BYTES
                || !guest.passings.take(1, now)) {
            return false;
        }
        byte[] passed = Postcard.write(
                room.id,
                room.pass,
                Note.newBuilder()
                        .setPassing(Passing.newBuilder()
                                .setMember(sender)
                                .setSeen(Endpoints.of(from))
                                .setDatagram(passing.getDatagram())));
        Guest named = room.guests.get(passing.getMember());
        if (named != null) {
            gateway.sendUnconnected(named.address, passed);
        } else if (passing.getMember() == 0) {
            List<Guest> members = room.guests.values().stream()
                    .filter(each -> each.inside && now - each.renewedAt < ALIVE_NANOS)
                    .toList();
            for (int i = 0; i < Math.min(KNOCKED_ON, members.size()); i++) {
                gateway.sendUnconnected(members.get(Math.floorMod(room.turn++, members.size())).address, passed);
            }
        }
        return true;
    }

    /** What the gateway would tell a tracker. */
    private void onReport(FromGateway report) {
        report.getAdmittedList().forEach(admitted -> lastSalt = admitted.getSalt());
        for (Located located : report.getLocatedList()) {
            Guest guest = guests(located.getSeat()).get(located.getSeat().getMember());
            if (guest != null && located.hasAddress()) {
                guest.address = Endpoints.address(located.getAddress());
            }
        }
        report.getLostList().forEach(seat -> guests(seat).remove(seat.getMember()));
    }

    private Map<Integer, Guest> guests(Seat seat) {
        Room room = rooms.get(HexFormat.fromHexDigitsToLong(seat.getWorld()));
        return room == null ? new HashMap<>() : room.guests;
    }

    /** The gateway does not know a room's channels, so it allows all of them, up to the room's quota. */
    private WorldRules rules(Room room) {
        WorldRules.Builder rules = WorldRules.newBuilder()
                .setWorld(name(room))
                .setEpoch(1)
                .setBudgetBytesPerSecond(quota.roomBytesPerSecond());
        int most = (int) Math.min(Integer.MAX_VALUE, quota.roomBytesPerSecond());
        for (int number = 0; number < Limits.CHANNELS; number++) {
            rules.addChannels(ChannelSpec.newBuilder()
                    .setNumber(number)
                    .setMaxBytesPerSecond(most)
                    .setHoldMicros(HOLD_MICROS));
        }
        return rules.build();
    }

    /** An IPv4 address, or the /64 of an IPv6 one. */
    private static ByteString household(InetSocketAddress address) {
        byte[] ip = address.getAddress().getAddress();
        return ByteString.copyFrom(ip, 0, Math.min(ip.length, 8));
    }

    private static Seat seat(Room room, int member) {
        return Seat.newBuilder().setWorld(name(room)).setMember(member).build();
    }

    private static String name(Room room) {
        return HexFormat.of().toHexDigits(room.id);
    }
}

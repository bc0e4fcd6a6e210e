package io.kith.simulator.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.agent.Invite;
import io.kith.agent.JoinException;
import io.kith.protocol.Endpoints;
import io.kith.protocol.crypto.Hmac;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.rpc.TokenClaims;
import io.kith.protocol.rpc.room.InviteBody;
import io.kith.protocol.ticket.Notary;
import io.kith.protocol.ticket.RefusedException;
import io.kith.protocol.ticket.Tickets;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;

/** Gives an input to every reader of tickets, tokens and invites: as text, and as a body that is rightly signed. */
final class Credentials {
    private static final String KEY = "a key that guards nothing but this test";
    private static final Notary NOTARY = new Notary(List.of(KEY));
    private static final Instant NOW = Instant.ofEpochMilli(500);
    private static final TicketClaims TICKET = TicketClaims.newBuilder()
            .setWorld("arena")
            .setPlayer("alice")
            .setExpiresAtMillis(1000)
            .addTrackers(ServiceAddress.newBuilder().setTarget("localhost:1"))
            .build();
    private static final TokenClaims TOKEN = TokenClaims.newBuilder()
            .setWorld("arena")
            .setPlayer("alice")
            .setMember(1)
            .setExpiresAtMillis(1000)
            .build();

    private interface Reading {
        void run() throws RefusedException;
    }

    private Credentials() {}

    static Map<String, ByteString> seeds() {
        Endpoint door = Endpoints.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
        ByteString key = ByteString.copyFrom(new byte[16]);
        InviteBody invite = InviteBody.newBuilder()
                .setRoom(1)
                .setSecret(key)
                .addDoors(door)
                .setGateway(door)
                .setPass(key)
                .build();
        return Map.of(
                "ticket", ByteString.copyFromUtf8(NOTARY.ticket(TICKET)),
                "token", ByteString.copyFromUtf8(NOTARY.token(TOKEN)),
                "service", ByteString.copyFromUtf8(NOTARY.serviceCredential()),
                "invite", ByteString.copyFromUtf8(new Invite(invite).text()),
                "ticket-body", TICKET.toByteString(),
                "token-body", TOKEN.toByteString(),
                "invite-body", invite.toByteString());
    }

    static void read(ByteString input) {
        String text = input.toStringUtf8();
        mayRefuse(() -> Tickets.read(text));
        // Nothing else was ever signed.
        mayRefuse(() -> assertThat(NOTARY.checkTicket(text, NOW)).isEqualTo(TICKET));
        mayRefuse(() -> assertThat(NOTARY.checkToken(text, NOW)).isEqualTo(TOKEN));
        if (NOTARY.isServiceCredential(text)) {
            assertThat(Base64.getUrlDecoder().decode(text))
                    .isEqualTo(Base64.getUrlDecoder().decode(NOTARY.serviceCredential()));
        }
        readInvite(text);

        byte[] body = input.toByteArray();
        mayRefuse(() -> Tickets.read(signed("ticket", body)));
        mayRefuse(() -> assertThat(
                        NOTARY.checkTicket(signed("ticket", body), NOW).getExpiresAtMillis())
                .isGreaterThan(NOW.toEpochMilli()));
        mayRefuse(() -> assertThat(NOTARY.vouches(NOTARY.checkToken(signed("token", body), NOW), "bob", input))
                .isFalse());
        readInvite("kith-room.1." + encode(body));
    }

    private static void readInvite(String text) {
        Invite invite;
        try {
            invite = Invite.parse(text);
        } catch (JoinException refusal) {
            assertThat(refusal.reason()).isEqualTo(JoinException.Reason.MALFORMED);
            return;
        }
        assertThat(invite.body().getDoorsList().stream().map(Endpoints::address))
                .noneMatch(door -> door.getPort() == 0 || door.getAddress().isMulticastAddress());
    }

    private static void mayRefuse(Reading reading) {
        try {
            reading.run();
        } catch (RefusedException refusal) {
            assertThat(refusal.getMessage()).hasSizeLessThan(200);
        }
    }

    private static String signed(String kind, byte[] body) {
        Mac mac = Hmac.keyedWith(KEY.getBytes(UTF_8));
        mac.update(("kith " + kind + " 1\n").getBytes(UTF_8));
        return "kith-" + kind + ".1." + encode(body) + "." + encode(mac.doFinal(body));
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}

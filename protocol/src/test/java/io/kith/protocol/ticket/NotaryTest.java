package io.kith.protocol.ticket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.kith.protocol.Vectors;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.rpc.TokenClaims;
import java.time.Instant;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class NotaryTest {
    private static final String KEY = Vectors.text("signing-key");
    private static final String OTHER_KEY = "another-signing-key-only-for-tests";
    private static final Instant NOW = Instant.ofEpochMilli(999);
    private static final TicketClaims TICKET = TicketClaims.newBuilder()
            .setWorld("arena")
            .setPlayer("alice")
            .setExpiresAtMillis(1000)
            .addTrackers(ServiceAddress.newBuilder().setTarget("127.0.0.1:9080"))
            .build();
    private static final TokenClaims TOKEN = TokenClaims.newBuilder()
            .setWorld("arena")
            .setPlayer("alice")
            .setMember(1)
            .setJoinedAtMillis(500)
            .setExpiresAtMillis(1000)
            .build();

    private final Notary notary = new Notary(List.of(KEY));
    private final String ticket = Vectors.text("ticket");

    @Test
    void ticketsAndVouchersAreSignedAsDocumented() throws RefusedException {
        assertThat(notary.ticket(TICKET)).isEqualTo(ticket);
        assertThat(notary.checkTicket(ticket, NOW)).isEqualTo(TICKET);
        assertThat(Tickets.read(" " + ticket + "\n")).isEqualTo(TICKET);
        assertThat(notary.voucher(TOKEN, "bob")).isEqualTo(Vectors.string("voucher"));
    }

    @Test
    void credentialsExpireAtTheirStatedInstant() throws RefusedException {
        assertThat(notary.checkToken(notary.token(TOKEN), NOW)).isEqualTo(TOKEN);
        assertRefused(Refusal.REFUSAL_EXPIRED, () -> notary.checkTicket(ticket, NOW.plusMillis(1)));
        assertRefused(Refusal.REFUSAL_EXPIRED, () -> notary.checkToken(notary.token(TOKEN), NOW.plusMillis(1)));
    }

    @Test
    void aTicketCannotBeRewrittenForAnotherWorld() {
        String body =
                Envelope.encode(TICKET.toBuilder().setWorld("other").build().toByteString());
        String rewritten = "kith-ticket.1." + body + ticket.substring(ticket.lastIndexOf('.'));

        assertRefused(Refusal.REFUSAL_FORGED, () -> notary.checkTicket(rewritten, NOW));
    }

    @Test
    void noKindOfCredentialPassesForAnother() {
        assertRefused(Refusal.REFUSAL_MALFORMED, () -> notary.checkToken(ticket, NOW));
        assertRefused(Refusal.REFUSAL_FORGED, () -> notary.checkToken(ticket.replace("ticket", "token"), NOW));
        assertThat(notary.isServiceCredential(ticket)).isFalse();
        assertThat(notary.isServiceCredential(ticket.substring(ticket.lastIndexOf('.') + 1)))
                .isFalse();
        assertThat(notary.isServiceCredential("")).isFalse();
    }

    @Test
    void aKeyVerifiesUntilItIsTakenOffTheList() throws RefusedException {
        Notary rotating = new Notary(List.of(OTHER_KEY, KEY));
        Notary rotated = new Notary(List.of(OTHER_KEY));

        assertThat(rotating.checkTicket(ticket, NOW)).isEqualTo(TICKET);
        assertThat(rotating.isServiceCredential(notary.serviceCredential())).isTrue();
        assertThat(rotated.checkTicket(rotating.ticket(TICKET), NOW)).isEqualTo(TICKET);
        assertRefused(Refusal.REFUSAL_FORGED, () -> rotated.checkTicket(ticket, NOW));
        assertThat(rotated.isServiceCredential(notary.serviceCredential())).isFalse();
    }

    @Test
    void aVoucherHoldsForOneJoinAndOneOtherPlayerAndSurvivesRenewal() {
        ByteString voucher = notary.voucher(TOKEN, "bob");

        assertThat(notary.vouches(TOKEN.toBuilder().setExpiresAtMillis(9999).build(), "bob", voucher))
                .isTrue();
        assertThat(notary.vouches(TOKEN, "carol", voucher)).isFalse();
        assertThat(notary.vouches(TOKEN, "bob", voucher.substring(0, 11))).isFalse();
        assertThat(notary.vouches(TOKEN, "bob", ByteString.EMPTY)).isFalse();
        assertThat(List.of(
                        TOKEN.toBuilder().setWorld("other"),
                        TOKEN.toBuilder().setPlayer("carol"),
                        TOKEN.toBuilder().setMember(2),
                        TOKEN.toBuilder().setJoinedAtMillis(501)))
                .noneMatch(other -> notary.vouches(other.build(), "bob", voucher));
    }

    @Test
    void aLaterVersionIsRefusedByName() {
        assertThatThrownBy(() -> Tickets.read("kith-ticket.2.anything"))
                .hasMessage("The ticket is malformed: it has version 2, and this build reads version 1");
    }

    @Test
    void aTicketCutShortAnywhereIsMalformed() {
        for (int length = 0; length < ticket.length(); length++) {
            String cut = ticket.substring(0, length);
            assertRefused(Refusal.REFUSAL_MALFORMED, () -> Tickets.read(cut));
        }
    }

    @Property(seed = "1", tries = 200)
    void anyOtherTextIsRefusedWithACause(@ForAll String junk) {
        assertRefused(Refusal.REFUSAL_MALFORMED, () -> notary.checkTicket(junk, NOW));
        assertRefused(Refusal.REFUSAL_MALFORMED, () -> notary.checkTicket("kith-ticket.1." + junk, NOW));
    }

    @Test
    void aShortSigningKeyIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Notary(List.of(KEY, "x".repeat(31))))
                .withMessageContaining("32 characters");
    }

    private static void assertRefused(Refusal expected, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        RefusedException.class, e -> assertThat(e.refusal()).isEqualTo(expected));
    }
}

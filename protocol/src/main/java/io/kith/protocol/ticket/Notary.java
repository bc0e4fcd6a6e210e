package io.kith.protocol.ticket;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Hmac;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.rpc.TokenClaims;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import javax.crypto.Mac;

/**
 * Signs and checks credentials with HMAC-SHA-256, under secrets that only the services hold. The first secret signs
 * and any of them verifies, so they can be rotated. Safe for use by several threads.
 */
public final class Notary {
    public static final int SHORTEST_SECRET = 32;

    static final int SIGNATURE_BYTES = 32;

    /** A voucher can only be guessed online, one call at a time. */
    private static final int VOUCHER_BYTES = 12;

    private static final String VOUCHER = "voucher";
    private static final String SERVICE = "service";

    private volatile List<byte[]> secrets;

    public Notary(List<String> secrets) {
        this.secrets = checked(secrets);
    }

    /** Takes effect at once, for every thread. */
    public void replaceSecrets(List<String> secrets) {
        this.secrets = checked(secrets);
    }

    private static List<byte[]> checked(List<String> secrets) {
        if (secrets.isEmpty() || secrets.stream().anyMatch(secret -> secret.length() < SHORTEST_SECRET)) {
            throw new IllegalArgumentException(
                    "Give at least one signing key, each of " + SHORTEST_SECRET + " characters or more");
        }
        return secrets.stream()
                .map(secret -> secret.getBytes(StandardCharsets.UTF_8))
                .toList();
    }

    public String ticket(TicketClaims claims) {
        return seal(Envelope.TICKET, claims.toByteString());
    }

    public TicketClaims checkTicket(String ticket, Instant now) throws RefusedException {
        TicketClaims claims = open(Envelope.TICKET, ticket).claims(TicketClaims.parser());
        checkExpiry(Envelope.TICKET, claims.getExpiresAtMillis(), now);
        return claims;
    }

    public String token(TokenClaims claims) {
        return seal(Envelope.TOKEN, claims.toByteString());
    }

    public TokenClaims checkToken(String token, Instant now) throws RefusedException {
        TokenClaims claims = open(Envelope.TOKEN, token).claims(TokenClaims.parser());
        checkExpiry(Envelope.TOKEN, claims.getExpiresAtMillis(), now);
        return claims;
    }

    /** Says that {@code bearer}, in this one join, was introduced to the player {@code other}. */
    public ByteString voucher(TokenClaims bearer, String other) {
        return sign(secrets.get(0), VOUCHER, introduction(bearer, other)).substring(0, VOUCHER_BYTES);
    }

    public boolean vouches(TokenClaims bearer, String other, ByteString voucher) {
        return verifies(VOUCHER, introduction(bearer, other), voucher, VOUCHER_BYTES);
    }

    /** What one service shows another. */
    public String serviceCredential() {
        return Envelope.encode(sign(secrets.get(0), SERVICE, ByteString.EMPTY));
    }

    public boolean isServiceCredential(String credential) {
        try {
            ByteString signature = ByteString.copyFrom(Base64.getUrlDecoder().decode(credential));
            return verifies(SERVICE, ByteString.EMPTY, signature, SIGNATURE_BYTES);
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }

    private String seal(String kind, ByteString body) {
        return new Envelope(kind, body, sign(secrets.get(0), kind, body)).text();
    }

    private Envelope open(String kind, String text) throws RefusedException {
        Envelope envelope = Envelope.parse(kind, text);
        if (!verifies(kind, envelope.body(), envelope.signature(), SIGNATURE_BYTES)) {
            throw new RefusedException(Refusal.REFUSAL_FORGED, "The " + kind + " was not signed by this deployment");
        }
        return envelope;
    }

    private boolean verifies(String kind, ByteString body, ByteString signature, int length) {
        byte[] given = signature.toByteArray();
        return secrets.stream()
                .anyMatch(secret -> MessageDigest.isEqual(
                        sign(secret, kind, body).substring(0, length).toByteArray(), given));
    }

    private static void checkExpiry(String kind, long expiresAtMillis, Instant now) throws RefusedException {
        Instant expiry = Instant.ofEpochMilli(expiresAtMillis);
        if (!now.isBefore(expiry)) {
            throw new RefusedException(Refusal.REFUSAL_EXPIRED, "The " + kind + " expired at " + expiry);
        }
    }

    /** Ids hold no control characters, so line breaks keep the parts apart. */
    private static ByteString introduction(TokenClaims bearer, String other) {
        return ByteString.copyFromUtf8(bearer.getWorld()
                + '\n'
                + bearer.getPlayer()
                + '\n'
                + bearer.getMember()
                + '\n'
                + bearer.getJoinedAtMillis()
                + '\n'
                + other);
    }

    private static ByteString sign(byte[] secret, String kind, ByteString body) {
        Mac mac = Hmac.keyedWith(secret);
        mac.update(("kith " + kind + " 1\n").getBytes(StandardCharsets.US_ASCII));
        return ByteString.copyFrom(mac.doFinal(body.toByteArray()));
    }
}

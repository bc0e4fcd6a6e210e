package io.kith.protocol.ticket;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import io.kith.protocol.rpc.Refusal;
import java.util.Base64;

/** The text form of a signed credential: {@code kith-<kind>.<version>.<body>.<signature>}, in URL-safe base 64. */
record Envelope(String kind, ByteString body, ByteString signature) {
    static final String TICKET = "ticket";
    static final String TOKEN = "token";

    private static final String VERSION = "1";
    private static final int MAX_CHARACTERS = 8192;

    static Envelope parse(String kind, String text) throws RefusedException {
        if (text.length() > MAX_CHARACTERS) {
            throw malformed(kind, "it is longer than " + MAX_CHARACTERS + " characters");
        }
        String[] parts = text.strip().split("\\.", -1);
        if (parts.length < 2 || !parts[0].equals("kith-" + kind) || !parts[1].matches("[0-9]{1,4}")) {
            throw malformed(kind, "it does not start with kith-" + kind + "." + VERSION);
        }
        if (!parts[1].equals(VERSION)) {
            throw malformed(kind, "it has version " + parts[1] + ", and this build reads version " + VERSION);
        }
        if (parts.length != 4) {
            throw malformed(kind, "it does not have four parts");
        }
        try {
            Envelope envelope = new Envelope(kind, decode(parts[2]), decode(parts[3]));
            if (envelope.signature.size() != Notary.SIGNATURE_BYTES) {
                throw malformed(kind, "it is cut short or runs on");
            }
            return envelope;
        } catch (IllegalArgumentException e) {
            throw malformed(kind, "it is not base 64");
        }
    }

    <T> T claims(Parser<T> parser) throws RefusedException {
        try {
            return parser.parseFrom(body);
        } catch (InvalidProtocolBufferException e) {
            throw malformed(kind, "its body cannot be read");
        }
    }

    String text() {
        return String.join(".", "kith-" + kind, VERSION, encode(body), encode(signature));
    }

    static String encode(ByteString bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.toByteArray());
    }

    static RefusedException malformed(String kind, String cause) {
        return new RefusedException(Refusal.REFUSAL_MALFORMED, "The " + kind + " is malformed: " + cause);
    }

    private static ByteString decode(String text) {
        return ByteString.copyFrom(Base64.getUrlDecoder().decode(text));
    }
}

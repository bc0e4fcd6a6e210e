package io.kith.agent;

import com.google.protobuf.InvalidProtocolBufferException;
import io.kith.agent.room.Papers;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.room.InviteBody;
import java.util.Base64;
import java.util.HexFormat;

/** Lets whoever has it ask to join a room, and shows them where its members are. Share it as a password is shared. */
public final class Invite {
    private static final String KIND = "kith-room.";
    private static final String PREFIX = KIND + "1.";
    private static final int MOST_CHARACTERS = 512;
    private static final int MOST_DOORS = 6;

    private final InviteBody body;

    /** For the agent. A game gets invites from {@link Room#invite} and {@link #parse}. */
    public Invite(InviteBody body) {
        this.body = body;
    }

    /** Reads {@link #text}, or throws {@link JoinException}. */
    public static Invite parse(String text) {
        String given = text.strip();
        if (given.length() > MOST_CHARACTERS) {
            throw malformed("it is longer than " + MOST_CHARACTERS + " characters");
        }
        if (!given.startsWith(PREFIX)) {
            throw malformed(
                    isMeant(given)
                            ? "it is not of version 1, which this build reads"
                            : "it does not start with " + PREFIX);
        }
        InviteBody body;
        try {
            body = InviteBody.parseFrom(Base64.getUrlDecoder().decode(given.substring(PREFIX.length())));
        } catch (IllegalArgumentException | InvalidProtocolBufferException e) {
            throw malformed("it is cut short or damaged");
        }
        boolean gateway = Papers.isAddress(body.getGateway()) && body.getPass().size() == Postcard.KEY_BYTES;
        if (body.getSecret().size() != Postcard.KEY_BYTES
                || body.getDoorsCount() > MOST_DOORS
                || !body.getDoorsList().stream().allMatch(Papers::isAddress)
                || (body.hasGateway() ? !gateway : body.getDoorsCount() == 0)) {
            throw malformed("it is cut short or damaged");
        }
        return new Invite(body);
    }

    public String text() {
        return PREFIX + Base64.getUrlEncoder().withoutPadding().encodeToString(body.toByteArray());
    }

    /** For the agent. */
    public InviteBody body() {
        return body;
    }

    /** Leaves the secret out, so that a log does not hold it. */
    @Override
    public String toString() {
        return "Invite to room " + HexFormat.of().toHexDigits(body.getRoom());
    }

    static boolean isMeant(String text) {
        return text.strip().startsWith(KIND);
    }

    private static JoinException malformed(String cause) {
        return new JoinException(JoinException.Reason.MALFORMED, "The invite is malformed: " + cause);
    }
}

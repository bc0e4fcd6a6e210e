package io.kith.agent.room;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.room.Line;

/** A line of a roll with the card that it names. Rolls share the entries that have not changed. */
record Entry(Line line, Profile profile, ByteString digest) {
    static Entry of(Line line, Profile profile) {
        return new Entry(line, profile, Papers.sha256(line.toByteString()));
    }

    int member() {
        return line.getMember();
    }

    boolean isPresent() {
        return line.getPresent();
    }

    /** Whether it counts toward the room's size: a lost member does until it is struck off the electorate. */
    boolean counts() {
        return line.getPresent() || line.getVotes();
    }

    Entry with(Line.Builder changed) {
        Line next = changed.build();
        return next.equals(line) ? this : of(next, profile);
    }
}

package io.kith.simulator.fuzz;

import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.List;

/**
 * One thing that a fuzzer's input does. A mark ends it, where a length would be spoiled by every insertion.
 *
 * @param from the sender's place among the scene's hosts and, in the high four bits, that of a tunnel's go-between
 * @param to the receiver's place among the hosts that the target is for
 */
record Step(Kind kind, Way way, int from, int to, int detail, ByteString body) {
    private static final int HEADER_BYTES = 5;
    private static final ByteString MARK = ByteString.fromHex("feca");
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final List<Way> WAYS = List.of(Way.values());

    enum Kind {
        /** The detail is a number of hundredths of a second. */
        WAIT,
        /** A datagram from someone with no key. */
        RAW,
        /** A record of a TLS stream. */
        RECORD,
        /** All of an authentic datagram's plaintext. */
        FRAMES,
        /** The body of one frame, whose type is the detail. */
        FRAME,
        /** The detail is the topic. */
        POST,
        /** The detail is the lane. */
        MESSAGE,
        /** The body of a postcard, under the key that the detail picks. */
        NOTE,
        /** Repeats the step before, once for each {@link Edit} in the body. */
        EDITS
    }

    enum Way {
        DIRECT,
        TUNNELLED,
        FROM_AN_UNPROVEN_ADDRESS
    }

    static Step of(Kind kind, int detail, ByteString body) {
        return new Step(kind, Way.DIRECT, 0, 0, detail, body);
    }

    static List<Step> read(ByteString script) {
        List<Step> steps = new ArrayList<>();
        for (int start = 0, end = HEADER_BYTES; end <= script.size(); end++) {
            if (end == script.size() || script.substring(end).startsWith(MARK)) {
                steps.add(one(script.substring(start, end)));
                start = end + MARK.size();
                end = start + HEADER_BYTES - 1;
            }
        }
        return steps;
    }

    static <T> T pick(List<T> choices, int number) {
        return choices.get(Math.floorMod(number, choices.size()));
    }

    ByteString write() {
        byte[] header = {(byte) KINDS.indexOf(kind), (byte) WAYS.indexOf(way), (byte) from, (byte) to, (byte) detail};
        return ByteString.copyFrom(header).concat(body).concat(MARK);
    }

    Step with(ByteString otherBody) {
        return new Step(kind, way, from, to, detail, otherBody);
    }

    Step by(Way otherWay) {
        return new Step(kind, otherWay, from, to, detail, body);
    }

    private static Step one(ByteString bytes) {
        return new Step(
                pick(KINDS, bytes.byteAt(0)),
                pick(WAYS, bytes.byteAt(1)),
                bytes.byteAt(2),
                bytes.byteAt(3),
                bytes.byteAt(4) & 0xff,
                bytes.substring(HEADER_BYTES));
    }
}

package io.kith.protocol.tls;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.protocol.Limits;
import io.kith.protocol.time.Nanos;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * One end of a byte stream that carries datagrams. TCP would queue whatever it is given and deliver it however late, so
 * the sender stops writing while the stream is behind, and the receiver drops what was held up all the same.
 */
public final class StreamEnd {
    /** A record starts with the length of the rest of it. */
    public static final int LENGTH_BYTES = Short.BYTES;

    private static final int HEADER_BYTES = LENGTH_BYTES + 1 + Integer.BYTES;
    public static final int MAX_RECORD_BYTES = HEADER_BYTES + Limits.DATAGRAM_BYTES;

    private static final int WANTS_RECEIPT = 1;
    private static final int RECEIPT = 2;

    private static final long RECEIPT_SPACING_NANOS = millis(100);
    private static final long BEHIND_NANOS = millis(200);
    private static final long STALE_MILLIS = 500;

    /** The clocks at the two ends may drift apart by one part in this many. */
    private static final int DRIFT = 1000;

    private final Consumer<byte[]> out;
    private long askedAt = Nanos.LONG_AGO;
    private boolean awaitingReceipt;
    private boolean draining;
    private long leastRoundTripNanos = Nanos.NEVER;

    /** The least that the receiver's clock has been ahead of a record's, which is the offset when nothing queues. */
    private int leastOffsetMillis;

    private long leastOffsetAt = Nanos.NEVER;

    /** {@code out} writes one record, and may keep the array. */
    public StreamEnd(Consumer<byte[]> out) {
        this.out = out;
    }

    /** False if the stream is behind, and the datagram was dropped. */
    public boolean send(byte[] datagram, int length, long now) {
        if (awaitingReceipt && (draining || isLate(now))) {
            return false;
        }
        boolean ask = !awaitingReceipt && now - askedAt >= RECEIPT_SPACING_NANOS;
        if (ask) {
            awaitingReceipt = true;
            askedAt = now;
        }
        out.accept(header(ask ? WANTS_RECEIPT : 0, length, now)
                .put(datagram, 0, length)
                .array());
        return true;
    }

    /**
     * Takes one whole record, and passes on its datagram if it has one. False if that was stale, and dropped.
     *
     * @throws IllegalArgumentException if it is too short to be a record
     */
    public boolean receive(byte[] record, long now, Consumer<byte[]> datagrams) {
        if (record.length < HEADER_BYTES) {
            throw new IllegalArgumentException("A record has at least " + HEADER_BYTES + " bytes");
        }
        int flags = record[LENGTH_BYTES];
        if ((flags & RECEIPT) != 0 && awaitingReceipt) {
            onReceipt(now);
        }
        if ((flags & WANTS_RECEIPT) != 0) {
            out.accept(header(RECEIPT, 0, now).array());
        }
        boolean fresh = lateMillis(ByteBuffer.wrap(record).getInt(LENGTH_BYTES + 1), now) <= STALE_MILLIS;
        if (record.length == HEADER_BYTES) {
            return true;
        }
        if (fresh) {
            datagrams.accept(Arrays.copyOfRange(record, HEADER_BYTES, record.length));
        }
        return fresh;
    }

    /** More was written behind a late request, so the stream stays shut until a request behind that is answered. */
    private void onReceipt(long now) {
        draining = !draining && isLate(now);
        awaitingReceipt = draining;
        leastRoundTripNanos = Math.min(leastRoundTripNanos, now - askedAt);
        if (draining) {
            askedAt = now;
            out.accept(header(WANTS_RECEIPT, 0, now).array());
        }
    }

    private boolean isLate(long now) {
        long usualNanos = leastRoundTripNanos == Nanos.NEVER ? millis(300) : leastRoundTripNanos;
        return now - askedAt > usualNanos + BEHIND_NANOS;
    }

    private long lateMillis(int sentMillis, long now) {
        int offset = clock(now) - sentMillis;
        long late =
                leastOffsetAt == Nanos.NEVER ? 0 : (offset - leastOffsetMillis) - (now - leastOffsetAt) / millis(DRIFT);
        if (late <= 0) {
            leastOffsetMillis = offset;
            leastOffsetAt = now;
        }
        return late;
    }

    private static ByteBuffer header(int flags, int datagramBytes, long now) {
        return ByteBuffer.allocate(HEADER_BYTES + datagramBytes)
                .putShort((short) (HEADER_BYTES - LENGTH_BYTES + datagramBytes))
                .put((byte) flags)
                .putInt(clock(now));
    }

    private static int clock(long now) {
        return (int) (now / millis(1));
    }
}

package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.Limits;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.DatagramSink;
import java.net.InetSocketAddress;

/**
 * Spaces datagrams so that the queue stays in the agent, where it can be reordered, and not in the player's modem,
 * where it would delay the whole household. It is the only way to the socket.
 */
public final class Pacer implements DatagramSink {
    /** How far ahead of the line a burst may run. Enough to cover a late timer. */
    private static final long LEAD_NANOS = millis(8);

    /** Left free in each second for a burst's last datagram, and for answers to challenges, which never wait. */
    private static final int SLACK_BYTES = 2 * Limits.DATAGRAM_BYTES;

    private static final int ANSWER_BYTES = 100;
    private static final double MOST_OF_LINE = 0.975;

    /** Home routers and Wi-Fi run out of packets before bytes. A line too fast for this gets one for each 1,000 bytes. */
    private static final int HOME_DATAGRAMS_PER_SECOND = 2000;

    /** The line counts as idle this long before it is, so that a timer can keep it busy. */
    private static final long WAKE_NANOS = millis(1);

    private static final int SLICES = 50;
    private static final long SLICE_NANOS = seconds(1) / SLICES;

    private final DatagramSink socket;
    private double nanosPerByte;
    private long nanosPerDatagram;
    private long now;

    /** When the bytes sent so far will have been paid for, and when the datagrams will. */
    private long busyUntil;

    private long countedUntil;

    private final int[] slices = new int[SLICES];
    private long slice;
    private long lastSecondBytes;
    private long peakBytesPerSecond;
    private long sentBytes;
    private long controlBytes;

    /** With an uplink of 0, {@link #setUplink} must be called before anything is sent. */
    public Pacer(DatagramSink socket, int uplinkBytesPerSecond) {
        this.socket = socket;
        setUplink(uplinkBytesPerSecond);
    }

    public void setUplink(int uplinkBytesPerSecond) {
        nanosPerByte = 1e9 / bytesPerSecond(uplinkBytesPerSecond);
        nanosPerDatagram = seconds(1) / Math.max(HOME_DATAGRAMS_PER_SECOND, uplinkBytesPerSecond / 1000);
    }

    /** The rate at which it lets bytes out, which keeps every second under the uplink. */
    public double bytesPerSecond() {
        return 1e9 / nanosPerByte;
    }

    static double bytesPerSecond(int uplinkBytesPerSecond) {
        return Math.min(
                MOST_OF_LINE * uplinkBytesPerSecond,
                (uplinkBytesPerSecond - SLACK_BYTES) * 1e9 / (seconds(1) + LEAD_NANOS));
    }

    long now() {
        return now;
    }

    double datagramsPerSecond() {
        return 1e9 / nanosPerDatagram;
    }

    /** Must be told the time before anything is sent. */
    public void setTime(long now) {
        this.now = now;
    }

    @Override
    public void send(InetSocketAddress to, byte[] datagram, int length, Load load) {
        int bytes = Datagram.bytesOnWire(to, length);
        busyUntil = Math.max(busyUntil, now) + nanosFor(bytes);
        countedUntil = Math.max(countedUntil, now) + nanosPerDatagram;
        count(bytes);
        controlBytes += load.controlBytes(to, length);
        socket.send(to, datagram, length, load);
    }

    @Override
    public boolean hasRoom() {
        return busyUntil - now <= LEAD_NANOS + nanosFor(SLACK_BYTES - ANSWER_BYTES)
                && countedUntil - now <= 2 * LEAD_NANOS;
    }

    public long sentBytes() {
        return sentBytes;
    }

    public long controlBytes() {
        return controlBytes;
    }

    public long peakBytesPerSecond() {
        return peakBytesPerSecond;
    }

    boolean isOpen() {
        return Math.max(busyUntil, countedUntil) - now <= LEAD_NANOS;
    }

    /** Whether a datagram sent now would be the only one ahead of the next. */
    boolean isIdle() {
        return reopensAt() <= now;
    }

    /** Just before the line runs dry, so that one wake-up sends as much as it can. */
    public long reopensAt() {
        return Math.max(busyUntil, countedUntil) - WAKE_NANOS;
    }

    long nanosFor(long bytes) {
        return (long) (bytes * nanosPerByte);
    }

    long nanosForDatagrams(int count) {
        return count * nanosPerDatagram;
    }

    private void count(int bytes) {
        long current = now / SLICE_NANOS;
        for (long expired = Math.max(slice + 1, current - SLICES + 1); expired <= current; expired++) {
            lastSecondBytes -= slices[(int) (expired % SLICES)];
            slices[(int) (expired % SLICES)] = 0;
        }
        slice = current;
        slices[(int) (current % SLICES)] += bytes;
        lastSecondBytes += bytes;
        sentBytes += bytes;
        peakBytesPerSecond = Math.max(peakBytesPerSecond, lastSecondBytes);
    }
}

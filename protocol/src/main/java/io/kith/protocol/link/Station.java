package io.kith.protocol.link;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.wire.Coordinate;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.SealedUpdate;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** What all the connections of one agent or gateway share: its keys, its socket, its coordinate and its buffers. */
public final class Station {
    final Suite suite;
    final Suite.Identity identity;
    final RandomGenerator random;
    final DatagramSink sink;
    Buffers buffers = new Buffers();
    boolean lendsUpdates;

    private final Consumer<Drop> drops;
    private Coordinate coordinate = Coordinate.UNKNOWN;

    /** Keys and challenges come from {@code random}, so outside a simulation it must be a secure one. */
    public Station(Suite suite, RandomGenerator random, DatagramSink sink, Consumer<Drop> drops) {
        this.suite = suite;
        this.identity = suite.newIdentity(random);
        this.random = random;
        this.sink = sink;
        this.drops = drops;
    }

    public void setBuffers(Buffers shared) {
        buffers = shared;
    }

    /** From now on an update that arrives is good only until its listener returns, unless that has it {@link SealedUpdate#kept}. */
    public void lendUpdates() {
        lendsUpdates = true;
    }

    public ByteString publicKey() {
        return identity.publicKey();
    }

    public Suite suite() {
        return suite;
    }

    public RandomGenerator random() {
        return random;
    }

    public Coordinate coordinate() {
        return coordinate;
    }

    public void drop(Drop reason) {
        drops.accept(reason);
    }

    void learn(long roundTripNanos, Coordinate other) {
        coordinate = coordinate.after(roundTripNanos / 1e6, other, random);
    }
}

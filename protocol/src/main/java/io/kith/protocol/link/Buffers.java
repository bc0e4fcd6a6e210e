package io.kith.protocol.link;

import io.kith.protocol.Limits;
import io.kith.protocol.wire.Datagram;
import java.nio.ByteBuffer;

/** Where datagrams are put together and taken apart. Stations that one thread drives may share them. */
public final class Buffers {
    final ByteBuffer frames = ByteBuffer.allocate(Datagram.MAX_FRAMES_BYTES);
    final byte[] datagram = new byte[Limits.DATAGRAM_BYTES];
    final ByteBuffer opened = ByteBuffer.allocate(Datagram.MAX_FRAMES_BYTES);
    /** A tunnelled datagram is opened while the one that brought it is still being read. */
    final ByteBuffer untunnelled = ByteBuffer.allocate(Datagram.MAX_FRAMES_BYTES);
}

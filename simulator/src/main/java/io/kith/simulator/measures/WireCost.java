package io.kith.simulator.measures;

import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;

/**
 * What traffic costs on an IPv4 wire. gRPC is priced as a deployment runs it, over TLS 1.3, and on the safe side: each
 * message has a packet to itself, and each packet is acknowledged by one more.
 *
 * @param fromSender the bytes that the message's sender, or the caller, puts on the wire
 * @param toSender the bytes that come back
 */
public record WireCost(long fromSender, long toSender) {
    /** IPv4, and TCP with timestamps. It is also the whole of a bare acknowledgement. */
    private static final int PACKET_BYTES = 20 + 32;

    private static final int SEGMENT_BYTES = 1500 - PACKET_BYTES;
    private static final int TLS_RECORD_BYTES = 5 + 1 + 16;
    private static final int HTTP2_FRAME_BYTES = 9;
    private static final int GRPC_PREFIX_BYTES = 5;

    /** With HPACK's table warm: one byte for each repeated field, the token among them, and the deadline in full. */
    private static final int REQUEST_HEADERS_BYTES = HTTP2_FRAME_BYTES + 20;

    private static final int RESPONSE_HEADERS_BYTES = HTTP2_FRAME_BYTES + 4;
    private static final int TRAILERS_BYTES = HTTP2_FRAME_BYTES + 1;

    /** Opening a connection: TCP, TLS with one P-256 certificate, HTTP/2's settings, and the first headers in full. */
    public static final WireCost CONNECTION = new WireCost(1_400, 1_700);

    /** An update of this size that travels alone. */
    public static int loneDatagramBytes(int payloadBytes) {
        return frameBytes(payloadBytes) + Datagram.OVERHEAD_BYTES + Datagram.IPV4_HEADER_BYTES;
    }

    /** The least that an update of this size can cost, which is in a datagram that is full of its like. */
    static double packedBytes(int payloadBytes) {
        int frame = frameBytes(payloadBytes);
        int inDatagram = Datagram.MAX_FRAMES_BYTES / frame;
        return frame + (double) (loneDatagramBytes(payloadBytes) - frame) / inDatagram;
    }

    static int frameBytes(int payloadBytes) {
        return Frame.HEADER_BYTES + SealedUpdate.HEADER_BYTES + payloadBytes;
    }

    /** One message on an open stream, in either direction. */
    public static WireCost streamMessage(int messageBytes) {
        return write(HTTP2_FRAME_BYTES + GRPC_PREFIX_BYTES + messageBytes);
    }

    /** The first half of a unary call. */
    public static WireCost request(int messageBytes) {
        return streamMessage(REQUEST_HEADERS_BYTES + messageBytes);
    }

    /** The second half, whose sender is the service. */
    public static WireCost response(int messageBytes) {
        return streamMessage(RESPONSE_HEADERS_BYTES + messageBytes + TRAILERS_BYTES);
    }

    public static WireCost unaryCall(int requestBytes, int responseBytes) {
        WireCost request = request(requestBytes);
        WireCost response = response(responseBytes);
        return new WireCost(request.fromSender + response.toSender, request.toSender + response.fromSender);
    }

    public WireCost times(long count) {
        return new WireCost(count * fromSender, count * toSender);
    }

    public long total() {
        return fromSender + toSender;
    }

    private static WireCost write(long bytes) {
        long record = TLS_RECORD_BYTES + bytes;
        long packets = (record + SEGMENT_BYTES - 1) / SEGMENT_BYTES;
        return new WireCost(record + packets * PACKET_BYTES, packets * PACKET_BYTES);
    }
}

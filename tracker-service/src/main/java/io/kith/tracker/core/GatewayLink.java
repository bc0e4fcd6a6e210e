package io.kith.tracker.core;

import io.kith.protocol.rpc.ToGateway;

/** The tracker's end of one gateway's stream. It must not call back into the core. */
public interface GatewayLink {
    void send(ToGateway message);
}

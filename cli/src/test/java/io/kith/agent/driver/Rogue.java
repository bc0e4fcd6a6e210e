package io.kith.agent.driver;

import io.kith.agent.Peer;
import io.kith.protocol.rpc.Rights;

/** What a modified client would do. */
public final class Rogue {
    private Rogue() {}

    public static void publishWithoutTheRight(Peer peer, int channel, byte[] payload) {
        WorldLoop loop = ((WorldPeer) peer).loop();
        loop.tell(session -> {
            Rights told = session.agent().rights();
            session.agent().setRights(Rights.getDefaultInstance());
            session.agent().publish(channel, payload, loop.now());
            session.agent().setRights(told);
        });
    }
}

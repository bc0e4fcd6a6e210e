package io.kith.agent.driver;

import io.kith.agent.Peer;
import io.kith.agent.core.Agent;

/** What a modified client would do. */
public final class Rogue {
    private Rogue() {}

    public static void publishWithoutTheRight(Peer peer, int channel, byte[] payload) {
        WorldLoop loop = ((WorldPeer) peer).loop();
        loop.tell(session -> {
            Agent agent = session.agent();
            agent.outbox().publish(agent.channels().get(channel), payload, loop.now());
        });
    }
}

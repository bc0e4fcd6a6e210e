package io.kith.agent.core;

import io.kith.agent.Broadcast;
import io.kith.agent.Message;
import io.kith.agent.Neighbour;
import io.kith.agent.Transport;
import io.kith.agent.messages.Mailbox;
import io.kith.agent.receiver.UpdateSink;

/** What the agent tells the game. */
public interface Game extends UpdateSink, Mailbox {
    void onEnter(Neighbour neighbour);

    void onLeave(Neighbour neighbour);

    default void onBroadcast(Broadcast event) {}

    default void onTransport(Transport transport) {}

    @Override
    default void onMessage(Message message, Runnable taken) {
        taken.run();
    }
}

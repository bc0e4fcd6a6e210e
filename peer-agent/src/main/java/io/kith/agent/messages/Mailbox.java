package io.kith.agent.messages;

import io.kith.agent.Message;

/** Where messages wait for the game. */
public interface Mailbox {
    /**
     * A reliable message must not be dropped here; there is a bound on those that are not yet taken.
     *
     * @param taken to be run once, on the agent's thread, when the game has had the message
     */
    void onMessage(Message message, Runnable taken);
}

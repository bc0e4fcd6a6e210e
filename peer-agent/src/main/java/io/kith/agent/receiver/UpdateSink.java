package io.kith.agent.receiver;

import io.kith.agent.Update;

/** Takes the updates that arrive. */
public interface UpdateSink {
    void onUpdate(Update update);

    /** Where an update's payload is to be put. A sink that is done with each before the next may reuse the array. */
    default byte[] payloadArray(int length) {
        return new byte[length];
    }
}

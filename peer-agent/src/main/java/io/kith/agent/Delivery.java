package io.kith.agent;

import io.kith.protocol.Limits;

/** What is promised of a message to one player. None is ever delivered twice. */
public enum Delivery {
    /** It may be lost, or overtaken by a later one. */
    UNRELIABLE,

    /** It may be lost, and is dropped if a later sequenced one on its channel has come first. */
    SEQUENCED,

    /** It comes in order with the other reliable ones on its channel, or the sender is told that it may not have. */
    RELIABLE;

    /** The largest payload: 65,536 bytes if reliable, and else 1,024. */
    public int mostBytes() {
        return this == RELIABLE ? Limits.MESSAGE_BYTES : Limits.UPDATE_BYTES;
    }
}

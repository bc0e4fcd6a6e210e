package io.kith.agent;

/** Something that a room needs the game to decide. It may be answered later and from any thread, once. */
public interface Question<T> {
    T subject();

    void answer(boolean yes);
}

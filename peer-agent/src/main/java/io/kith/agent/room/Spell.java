package io.kith.agent.room;

/** One member's time as the host. A member that is the host twice has two, and what it saved in the first is old. */
record Spell(int host, long firstTerm) {
    static Spell of(Roll roll) {
        return new Spell(roll.host(), roll.heading().getFirstTerm());
    }
}

package io.kith.agent.source;

final class Tune {
    static final int RESERVE = Integer.getInteger("t.reserve", 2);
    static final double MS = Integer.getInteger("t.ms", 100);
    static final double ROOM = Integer.getInteger("t.room", 10) / 100.0;
    static final double WASTE = Integer.getInteger("t.waste", 70) / 100.0;

    private Tune() {}
}

package io.kith.tracker.core;

import io.kith.protocol.Limits;
import io.kith.protocol.time.Nanos;
import java.time.Duration;

/** Every number that shapes the tracker's behaviour. Distances are multiples of a channel's radius. */
public final class Tuning {
    /** A player joins an audience this long before it is due to cross the radius... */
    public static final double LOOK_AHEAD_SECONDS = 0.6;
    /** ...but from no farther than this. */
    public static final double EARLIEST_ENTRY = 1.15;

    public static final double AUDIENCE_EXIT = 1.03;
    public static final double NEAR_ENTRY = 1.2;
    public static final double NEAR_EXIT = 1.3;

    /** A receiver moves to a slower band at this multiple of its edge, and back at the edge itself. */
    public static final double BAND_EXIT = 1.05;

    /** How far past its step a distance goes before the remoteness follows, in steps. */
    public static final double REMOTENESS_MARGIN = 0.25;

    /** In a crowd, only this many of the nearest are near. */
    public static final int NEAR_PLAYERS = Limits.RECEIVERS + 32;
    /** In a crowd, a receiver is ranked at this part of its distance, so that the last places do not churn. */
    public static final double INCUMBENT_DISTANCE = 0.95;

    public static final double LARGEST_COORDINATE = 1e12;
    public static final double LARGEST_SPEED = 1e9;
    public static final double SMALLEST_RADIUS = 1e-3;
    public static final double LARGEST_RADIUS = 1e9;

    /** The travel at top speed that a player may have in hand, for reports that the network bunches up. */
    public static final double SPEED_SLACK_SECONDS = 2;

    /** How long an announced teleport waits for its player. */
    public static final long TELEPORT_NANOS = Nanos.seconds(60);

    /** The group mates that one player is introduced to, which leaves room for its neighbours and relays. */
    public static final int GROUP_MATES = Limits.CONTACTS / 2;

    public static final int OBSERVERS = 32;
    public static final long OBSERVER_SURVEY_NANOS = Nanos.millis(200);

    /** How long a velocity is believed. */
    public static final long CARRY_NANOS = Nanos.millis(3500);

    /** The least and the most time from one survey of a player to the next on a tick. */
    public static final long MOVING_SURVEY_NANOS = Nanos.millis(40);

    public static final long RESTING_SURVEY_NANOS = Nanos.seconds(1);
    /** In a crowd, surveys come at this pace whatever the player reports. */
    public static final long CROWDED_SURVEY_NANOS = Nanos.millis(400);

    /** What a world may spend, in units of one distance measured, before its surveys have to wait their turn. */
    public static final double WORLD_WORK_PER_SECOND = 4e6;

    public static final double PLAYER_WORK_PER_SECOND = 1500;
    public static final double WORK_BURST_SECONDS = 0.1;
    public static final int RANKING_WORK = 2;
    public static final int INTRODUCTION_WORK = 100;

    /** With more near players than this, one's news is gathered, or each arrival would cost a message for everyone. */
    public static final int DENSE_PLAYERS = 64;

    public static final long DENSE_NEWS_NANOS = Nanos.millis(400);

    /** Work for such players counts this many times while other worlds wait for the same thread. */
    public static final int DENSE_TOLL = 4;

    /** Beyond this many messages a second to all its agents, a tracker holds each piece of news until it is needed. */
    public static final int PROMPT_MESSAGES_PER_SECOND = 8000;

    /** Held news is due this long before its pair crosses the radius, since only a tick sends it. */
    public static final double HELD_NEWS_LEAD_SECONDS = 0.15;

    /** How long a pair that has parted is remembered, while the tracker has room. */
    public static final long NEAR_MEMORY_NANOS = Nanos.seconds(180);

    /** That time falls to the shortest as the contacts of all its players grow from half of this to all of it. */
    public static final int ROOM_FOR_CONTACTS = 500_000;

    public static final long SHORTEST_MEMORY_NANOS = Nanos.seconds(5);
    public static final long BRIDGE_MEMORY_NANOS = Nanos.seconds(90);

    /** How often a player's contacts are searched for those whose time is up. */
    public static final long FORGETTING_NANOS = Nanos.seconds(5);
    /** Counted in the players that bridges name. */
    public static final int BRIDGED_PER_SECOND = 200;

    public static final int BRIDGED_BURST = 1024;

    public static final double ADDRESS_CHANGES_PER_SECOND = 0.5;
    public static final int ADDRESS_CHANGES_BURST = 5;

    public static final int OFFERS = 20;
    /** The offers are chosen from a random sample this many times their number. */
    public static final int OFFER_SAMPLE_FACTOR = 5;

    public static final int OFFER_ANSWERS_PER_SECOND = 4;
    public static final int OFFER_ANSWERS_REMEMBERED = 64;
    public static final long OFFER_MEMORY_NANOS = Nanos.seconds(60);

    public static final long CIRCLE_REFRESH_NANOS = Nanos.seconds(3);
    public static final long CIRCLE_RETRY_NANOS = Nanos.seconds(1);
    public static final int CIRCLES_PER_REQUEST = 256;

    /** How long a silent player keeps its place, and how long a resumed one's claims wait to be confirmed. */
    public static final long SILENCE_NANOS = Nanos.seconds(10);

    public static final long KEEP_ALIVE_NANOS = Nanos.millis(4500);
    /** How long news that changes no stream waits for a message to ride in. */
    public static final long MINOR_NEWS_NANOS = Nanos.seconds(1);

    /** A few milliseconds of work. */
    public static final int PLAYERS_IN_A_TICK_PART = 1000;

    /** How often a tracker whose ticks have parts sorts its players by place. */
    public static final long SORTING_NANOS = Nanos.seconds(2);

    public static final long SWEEP_NANOS = Nanos.seconds(1);

    /** After a longer gap between ticks, the tracker blames its own pause and not its peers for their silence. */
    public static final long PAUSE_NANOS = Nanos.seconds(1);

    public static final long GATEWAY_SILENCE_NANOS = Nanos.seconds(3);
    public static final long SEAT_RETRY_NANOS = Nanos.seconds(1);
    /** How long the old seat is kept after the new gateway has heard the player, and if it never does. */
    public static final long MOVE_OVERLAP_NANOS = Nanos.seconds(3);

    public static final long LONGEST_MOVE_NANOS = Nanos.seconds(10);
    /** How often a player's gateway is compared with the others, and the round trip that a move must save. */
    public static final long SEAT_REVIEW_NANOS = Nanos.seconds(30);

    public static final double WORTHWHILE_MOVE_MILLIS = 25;
    public static final double EQUALLY_NEAR_MILLIS = 10;
    public static final double TRUSTED_COORDINATE_ERROR = 0.5;
    /** How long a gateway keeps a world with no known seat: players of an earlier owner may still sit there. */
    public static final long DESERTED_WORLD_NANOS = Nanos.seconds(60);

    public static final long UNLOCATED_NANOS = Nanos.seconds(5);
    public static final long WATCH_NANOS = Nanos.seconds(10);

    /** A little above the contract's 20, with room for what a stalled TCP connection releases at once. */
    public static final int REPORTS_PER_SECOND = 25;

    public static final int REPORTS_BURST = 250;

    public static final Duration TOKEN_LIFE = Duration.ofMinutes(30);
    public static final long TOKEN_RENEWAL_NANOS = Nanos.seconds(300);
    public static final Duration LONGEST_TICKET_LIFE = Duration.ofHours(1);
    /** Outlasts every ticket and token that an ejection revokes. */
    public static final Duration EJECTION_MEMORY = Duration.ofHours(2);

    private Tuning() {}
}

package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.protocol.time.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * Decides whom to ask for a sign of life. Nobody beats on a timer to everyone: the two heirs ask the host often, the
 * others once a second, and an heir that gets no answer has everyone ask at once. A quiet room of 64 thus costs its host
 * 75 small datagrams a second and the others one or a few, and a crash is known everywhere in under a second.
 */
final class Watch {
    private static final long HEIR_WATCH_NANOS = millis(120);
    private static final long OVERDUE_NANOS = Pulses.WATCH_NANOS + Pulses.WATCH_NANOS / 3;

    /** A stream that has stopped for this long is reason to ask before its member is overdue. */
    private static final long STOPPED_NANOS = millis(600);

    /** A member heard this lately is losing datagrams by chance, and waiting longer between repeats would not help it. */
    private static final long LIVELY_NANOS = millis(300);

    private static final long SURVEY_NANOS = millis(150);
    private static final long SEEK_NANOS = millis(900);

    private final Fellows fellows;
    private final Table table;
    private final Pulses pulses;
    private final Detours detours;
    private long alarmedAt = Nanos.LONG_AGO;
    private long surveyedAt = Nanos.LONG_AGO;

    Watch(Fellows fellows, Table table, Pulses pulses, Detours detours) {
        this.fellows = fellows;
        this.table = table;
        this.pulses = pulses;
        this.detours = detours;
    }

    /** Another's doubt of the host, or its claim to be one, is reason to ask and no more. */
    void onPulse(Fellow from, int host, long now) {
        Fellow watched = fellows.living(host);
        boolean alarm = from.pulse.getDoubts() == host || from.pulse.getHost() == from.member();
        if (watched != null && alarm && now - Math.max(watched.heardAt, watched.activeAt) > HEIR_WATCH_NANOS) {
            pulses.ask(watched, now);
        }
    }

    /** @param host the member that this one follows: itself, another or 0 */
    void tick(int host, long now) {
        Roll roll = table.roll();
        Fellow watched = fellows.living(host);
        boolean heir = roll.heirs().contains(fellows.self());
        boolean seated = roll.host() == host && roll.isPresent(fellows.self());
        if (watched != null
                && now - watched.answeredAt
                        > (!seated ? Pulses.WATCH_NANOS / 2 : heir ? HEIR_WATCH_NANOS : Pulses.WATCH_NANOS)) {
            pulses.ask(watched, heir, now);
        }
        raiseAlarm(watched, heir, now);
        boolean hosting = host == fellows.self();
        if (now - surveyedAt >= (hosting ? SURVEY_NANOS : SEEK_NANOS)) {
            surveyedAt = now;
            survey(roll, hosting, now);
        }
    }

    /** The host looks for all who are lost. Another member looks for one, since two hosts may have no direct path. */
    private void survey(Roll roll, boolean hosting, long now) {
        Fellow longestUnsought = null;
        for (Fellow fellow : fellows.all()) {
            Entry entry = roll.entry(fellow.member());
            if (entry == null || fellow.isGone()) {
                continue;
            }
            if (entry.isPresent()) {
                checkOn(fellow, hosting, now);
            } else if (hosting
                    && (now - fellow.soughtAt >= SEEK_NANOS
                            || (fellow.soughtBlindly && fellow.contact.isReachable()))) {
                pulses.seek(fellow, now);
            } else if (!hosting && (longestUnsought == null || fellow.soughtAt < longestUnsought.soughtAt)) {
                longestUnsought = fellow;
            }
        }
        if (longestUnsought != null) {
            pulses.seek(longestUnsought, now);
        }
    }

    /** The host asks after those who are overdue, and another member after those that its messages do not reach. */
    private void checkOn(Fellow fellow, boolean hosting, long now) {
        boolean overdue = now - fellow.heardAt > OVERDUE_NANOS;
        boolean struggling = fellow.contact.connection().lanes().isStruggling(now);
        if (!hosting) {
            if (overdue && struggling && !fellow.isSilent(now)) {
                pulses.askGently(fellow, now);
            }
        } else if (overdue || (fellow.activeAt > fellow.heardAt && now - fellow.activeAt > STOPPED_NANOS)) {
            pulses.ask(fellow, now);
        } else if (struggling && now - Math.max(fellow.heardAt, fellow.activeAt) < LIVELY_NANOS) {
            detours.doubt(fellow.contact);
            fellows.hasten(fellow, now);
        }
    }

    /** Asking the heirs while the host is still in doubt saves a second wait where they have gone with it. */
    private void raiseAlarm(@Nullable Fellow host, boolean heir, long now) {
        int doubted = host != null && Pulses.isLate(host, now) ? host.member() : 0;
        pulses.setDoubted(doubted);
        if (doubted != 0 && now - alarmedAt > Pulses.WATCH_NANOS) {
            alarmedAt = now;
            for (Fellow fellow : fellows.in(table.roll())) {
                boolean itIsHeir = table.roll().heirs().contains(fellow.member());
                if (heir || itIsHeir) {
                    pulses.ask(fellow, itIsHeir, now);
                }
            }
        }
    }
}

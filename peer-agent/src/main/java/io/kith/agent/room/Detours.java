package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Fallback;
import io.kith.agent.mesh.Remote;
import io.kith.protocol.time.Nanos;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses who passes datagrams on to a member that there is no direct path to. Nobody is asked whom it can reach, as it
 * could lie: each is tried in turn, the gateway first, and kept for as long as answers come.
 */
final class Detours implements Fallback.GoBetweens {
    private static final long TRIAL_NANOS = millis(150);

    /** A lost member that was heard this lately will do, since it may be the only way to the other side's host. */
    private static final long HEARD_NANOS = millis(2000);

    private final Fellows fellows;
    private final Table table;
    private final Fallback fallback;
    private final Map<Contact, Choice> choices = new HashMap<>();
    private long now;

    private static final class Choice {
        /** Null for the gateway. */
        @Nullable
        Contact via;

        int tried;
        long failingSince = Nanos.NEVER;
        long madeAt;
    }

    Detours(Fellows fellows, Table table, Fallback fallback) {
        this.fellows = fellows;
        this.table = table;
        this.fallback = fallback;
    }

    void setTime(long now) {
        this.now = now;
    }

    @Override
    public @Nullable Contact to(Contact receiver) {
        // A go-between may itself have no path, so one that is open is kept until a pulse shows it to be broken.
        return receiver.isReachable() ? null : choose(receiver);
    }

    /** The way round, even where a direct path seems open. */
    @Nullable
    Remote round(Contact receiver) {
        Contact member = choose(receiver);
        return member == null ? fallback.usable() : member;
    }

    private @Nullable Contact choose(Contact receiver) {
        Choice choice = choices.computeIfAbsent(receiver, unused -> new Choice());
        Fellow fellow = fellows.get(receiver.member());
        boolean failing = fellow != null
                && (fellow.askedAt != Nanos.NEVER
                        || fellow.soughtAt > fellow.heardAt
                        || receiver.connection().lanes().isStruggling(now));
        choice.failingSince = failing ? Math.min(choice.failingSince, now) : Nanos.NEVER;
        Contact via = choice.via;
        boolean usable = via == null ? fallback.usable() != null : isUsable(fellows.living(via.member()));
        if (!usable || (failing && now - choice.failingSince > trialNanos(via))) {
            change(choice, receiver);
        }
        return choice.via;
    }

    /** Something has failed to reach the member. Its own datagrams may still come, since they take a way of their own. */
    void doubt(Contact receiver) {
        Choice choice = choices.get(receiver);
        if (choice != null && now - choice.madeAt > trialNanos(choice.via)) {
            change(choice, receiver);
        }
    }

    /** The member has answered, so whoever carries for it now is doing so. */
    void heard(Contact contact) {
        Choice choice = choices.get(contact);
        if (choice != null) {
            choice.failingSince = Nanos.NEVER;
        }
    }

    void forget(Contact contact) {
        choices.remove(contact);
    }

    private void change(Choice choice, Contact receiver) {
        choice.via = next(receiver, choice.tried++);
        choice.failingSince = Nanos.NEVER;
        choice.madeAt = now;
    }

    private static long trialNanos(@Nullable Contact via) {
        return TRIAL_NANOS + (via == null ? 2 * TRIAL_NANOS : via.roundTripNanos());
    }

    private @Nullable Contact next(Contact receiver, int tried) {
        List<Fellow> members = table.roll().entries().stream()
                .map(Entry::member)
                .filter(member -> member != receiver.member())
                .map(fellows::living)
                .filter(this::isUsable)
                .toList();
        int turn = Math.floorMod(tried, Math.max(1, members.size() + (fallback.usable() == null ? 0 : 1)));
        // Members start at different places, so that no one of them carries for all.
        return turn < members.size()
                ? members.get(Math.floorMod(turn + (long) fellows.self(), members.size())).contact
                : null;
    }

    private boolean isUsable(@Nullable Fellow fellow) {
        return fellow != null
                && fellow.contact.isReachable()
                && !fellow.isSilent(now)
                && (table.roll().isPresent(fellow.member()) || now - fellow.heardAt < HEARD_NANOS);
    }
}

package io.kith.tracker.core;

import io.kith.protocol.Limits;
import java.util.ArrayList;
import java.util.List;

/**
 * Binds each hidden observer to the players in its area. An observer has a radius of its own and nobody is to find it,
 * so it stays out of the world's regions, and looks at every player in turn.
 */
final class Observers {
    private final World world;
    private final Introductions introductions;
    private final List<Player> watching = new ArrayList<>();

    Observers(World world, Introductions introductions) {
        this.world = world;
        this.introductions = introductions;
    }

    int count() {
        return watching.size();
    }

    void add(Player observer) {
        watching.add(observer);
    }

    void remove(Player observer) {
        watching.remove(observer);
    }

    void tick(long now) {
        for (Player observer : watching) {
            if (now >= observer.surveyAt) {
                observer.surveyAt = now + Tuning.OBSERVER_SURVEY_NANOS;
                world.players().forEach(player -> judge(observer, player, now));
            }
        }
    }

    private void judge(Player observer, Player player, long now) {
        if (player.observer
                || observer.presence == Player.Presence.UNKNOWN
                || player.presence == Player.Presence.UNKNOWN) {
            return;
        }
        double radius = observer.terms.getObserverRadius();
        double distance = observer.present() && player.present()
                ? Math.sqrt(observer.trajectory.squaredDistance(player.trajectory, now))
                : Double.POSITIVE_INFINITY;
        if (distance > radius && player.observers == 0) {
            return;
        }
        Contact contact = observer.contacts.get(player.member);
        boolean inside = distance <= radius * (contact != null && contact.bond != 0 ? Tuning.AUDIENCE_EXIT : 1);
        if (inside && contact == null && observer.bonds < Limits.CONTACTS) {
            contact = introductions.introduceBeforeOthers(observer, player, now, now);
        }
        if (contact != null) {
            contact.bindBoth(inside ? world.channels().all : 0, now);
        }
    }
}

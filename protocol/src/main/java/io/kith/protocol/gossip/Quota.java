package io.kith.protocol.gossip;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Counts events against the rate limits. It goes by their dates and not by when they come, so all forwarders admit the
 * same events while the limits are kept, however late or bunched they get them.
 */
public final class Quota {
    private final TreeMap<Long, Window> windows = new TreeMap<>();

    private static final class Window {
        final Map<String, Integer> byOrigin = new HashMap<>();
        int byPlayers;
    }

    public boolean maySend(String origin, long atMillis) {
        return hasRoom(origin, atMillis, EventLimits.WORLD_EVENTS_PER_WINDOW);
    }

    public boolean mayForward(String origin, long atMillis) {
        return hasRoom(origin, atMillis, EventLimits.FORWARDED_EVENTS_PER_WINDOW);
    }

    private boolean hasRoom(String origin, long atMillis, int worldLimit) {
        Window window = windows.get(atMillis / EventLimits.WINDOW_MILLIS);
        if (window == null) {
            return true;
        }
        int own = window.byOrigin.getOrDefault(origin, 0);
        return origin.equals(Events.BACKEND)
                ? own < EventLimits.BACKEND_EVENTS_PER_WINDOW
                : own < EventLimits.PLAYER_EVENTS_PER_WINDOW && window.byPlayers < worldLimit;
    }

    /** Counts a timely event, and forgets the windows in which none can be timely any more. */
    public void count(String origin, long atMillis, long nowMillis) {
        windows.headMap((nowMillis - EventLimits.OLDEST_MILLIS) / EventLimits.WINDOW_MILLIS)
                .clear();
        Window window = windows.computeIfAbsent(atMillis / EventLimits.WINDOW_MILLIS, unused -> new Window());
        window.byOrigin.merge(origin, 1, Integer::sum);
        if (!origin.equals(Events.BACKEND)) {
            window.byPlayers++;
        }
    }
}

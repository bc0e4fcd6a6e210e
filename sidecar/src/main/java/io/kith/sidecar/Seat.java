package io.kith.sidecar;

import io.kith.agent.Delivery;
import io.kith.agent.Peer;
import io.kith.agent.Receiver;
import io.kith.agent.Room;
import io.kith.sidecar.Command.Arguments;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One join, as the game sees it: each command is a call on the {@link Peer}, and each callback an event. */
final class Seat {
    private final Peer peer;
    private final Players players;
    private final Link link;
    private final @Nullable RoomSeat room;
    private volatile boolean closed;

    Seat(Peer peer, Options options, Players players, Link link) {
        this.peer = peer;
        this.players = players;
        this.link = link;
        this.room = peer instanceof Room joined ? new RoomSeat(joined, options, players, this::tell) : null;
        listen();
    }

    Map<String, Object> describe() {
        return Map.of(
                "player", players.enter(peer.player()),
                "name", peer.player(),
                "world", peer.world(),
                "channels", peer.channels());
    }

    boolean isClosed() {
        return closed;
    }

    void close() {
        peer.close();
        closed = true;
    }

    /** Returns the result, or a future of it. */
    @Nullable
    Object perform(Command command, Arguments given) {
        return switch (command) {
            case CHANNELS -> peer.channels();
            case PUBLISH -> peer.publish(channel(given), given.get("payload").bytes());
            case MAY_PUBLISH -> peer.mayPublish(channel(given));
            case SEND ->
                peer.send(
                        player(given),
                        channel(given),
                        given.get("payload").bytes(),
                        given.get("delivery").oneOf(Delivery.values()));
            case BROADCAST -> peer.broadcast(given.get("payload").bytes());
            case RECEIVERS ->
                peer.receivers(channel(given)).stream().map(this::describe).toList();
            case TRANSPORT -> peer.transport();
            case STATS -> peer.stats();
            case MOVE ->
                nothing(() -> peer.moveTo(
                        given.get("x").real(),
                        given.get("y").real(),
                        given.get("z").real()));
            case STEP_OUT -> nothing(peer::stepOut);
            case MUTE -> nothing(() -> peer.mute(player(given), channel(given)));
            case UNMUTE -> nothing(() -> peer.unmute(player(given), channel(given)));
            case CAP_DOWNLINK ->
                nothing(() -> peer.capDownlink(given.get("kbps").small()));
            default -> {
                if (room == null) {
                    throw Refusal.notNow(command.word() + " is for rooms, and the player is in a world");
                }
                yield room.perform(command, given);
            }
        };
    }

    /** For a command that has no result. */
    static @Nullable Object nothing(Runnable call) {
        call.run();
        return null;
    }

    private void listen() {
        peer.onUpdate(update -> tell(
                "update",
                players.id(update.from()),
                update.channel(),
                update.payload(),
                update.sequence(),
                update.sentMillis(),
                update.path()));
        peer.onEnter(near -> tell("enter", players.enter(near.player()), near.channel(), near.player()));
        peer.onLeave(far -> tell("exit", players.leave(far.player()), far.channel()));
        peer.onMessage(message ->
                tell("message", players.id(message.from()), message.channel(), message.payload(), message.delivery()));
        peer.onBroadcast(event -> tell(
                "broadcast",
                event.isFromBackend() ? Players.BACKEND : players.id(event.from()),
                event.payload(),
                event.hops()));
        peer.onTransport(transport -> tell("transport", transport));
        peer.onEnd(cause -> {
            boolean news = !closed;
            // First, so that the game may join again the moment that it hears.
            closed = true;
            if (news) {
                link.tell("end", cause.reason(), cause.getMessage());
            }
        });
    }

    private void tell(@Nullable Object... event) {
        if (!closed) {
            link.tell(event);
        }
    }

    private Map<String, Object> describe(Receiver receiver) {
        return Map.of(
                "player", players.id(receiver.player()), "path", receiver.path(), "roundTripMs", receiver.roundTrip());
    }

    private String player(Arguments given) {
        return players.name(given.get("player").whole());
    }

    private static String channel(Arguments given) {
        return given.get("channel").text();
    }
}

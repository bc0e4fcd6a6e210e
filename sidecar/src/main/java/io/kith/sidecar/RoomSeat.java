package io.kith.sidecar;

import static io.kith.sidecar.Seat.nothing;

import io.kith.agent.Applicant;
import io.kith.agent.Interaction;
import io.kith.agent.Member;
import io.kith.agent.Question;
import io.kith.agent.Room;
import io.kith.agent.RoomEvent;
import io.kith.sidecar.Command.Arguments;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a {@link Room} adds to a {@link Seat}. Where Java hands the game an object to give back, this hands it a number. */
final class RoomSeat {
    /** As many as the room itself keeps. */
    private static final int MOST_BEGUN = 256;

    private static final int MOST_QUESTIONS = 1024;

    private final Room room;
    private final Players players;
    private final Events game;
    private final Map<Long, Interaction> begun = new Latest<>(MOST_BEGUN);
    private final Map<Long, Question<?>> questions = Collections.synchronizedMap(new Latest<>(MOST_QUESTIONS));
    private long asked;

    interface Events {
        void tell(@Nullable Object... event);
    }

    RoomSeat(Room room, Options options, Players players, Events game) {
        this.room = room;
        this.players = players;
        this.game = game;
        room.onEvent(this::tell);
        if (options.asksAboutJoins()) {
            room.onJoinRequest(question -> game.tell("join_request", keep(question), describe(question.subject())));
        }
        if (options.asksAboutChecks()) {
            room.onCheck(question -> game.tell("check", keep(question), describe(question.subject())));
        }
    }

    @Nullable
    Object perform(Command command, Arguments given) {
        return switch (command) {
            case INVITE -> room.invite().text();
            case MEMBERS -> room.members().stream().map(this::describe).toList();
            case CURRENT_HOST -> room.host().map(players::id);
            case HAS_MAJORITY -> room.hasMajority();
            case SET_ATTRIBUTES ->
                nothing(() -> room.setAttributes(given.get("attributes").textsByName()));
            case BEGIN -> begin(given.get("kind").text(), given.get("details").bytes());
            case COMPLETE ->
                nothing(() -> complete(
                        given.get("number").whole(), given.get("outcome").bytes()));
            case ANSWER ->
                nothing(() ->
                        answer(given.get("question").whole(), given.get("yes").flag()));
            case SNAPSHOT -> room.snapshot();
            case SAVE_SNAPSHOT -> room.saveSnapshot(given.get("state").bytes());
            case SET_LOCKED -> room.setLocked(given.get("locked").flag());
            case KICK -> room.kick(players.name(given.get("player").whole()));
            default -> throw new UnsupportedOperationException(command.word());
        };
    }

    private long begin(String kind, byte[] details) {
        Interaction interaction = room.begin(kind, details);
        begun.put(interaction.number(), interaction);
        return interaction.number();
    }

    private void complete(long number, byte[] outcome) {
        Interaction interaction = begun.get(number);
        if (interaction == null) {
            throw Refusal.invalid("Interaction " + number + " is not among the last " + MOST_BEGUN + " that are open");
        }
        room.complete(interaction, outcome);
        begun.remove(number);
    }

    private long keep(Question<?> question) {
        questions.put(++asked, question);
        return asked;
    }

    private void answer(long number, boolean yes) {
        Question<?> question = questions.remove(number);
        if (question == null) {
            throw Refusal.invalid("Question " + number + " is not among the last " + MOST_QUESTIONS + " that are open");
        }
        question.answer(yes);
    }

    private void tell(RoomEvent event) {
        if (event instanceof RoomEvent.Joined joined) {
            game.tell("joined", describe(joined.member()));
        } else if (event instanceof RoomEvent.Changed changed) {
            game.tell("changed", describe(changed.member()));
        } else if (event instanceof RoomEvent.Parted parted) {
            game.tell("parted", players.id(parted.player()), parted.how());
        } else if (event instanceof RoomEvent.HostChanged change) {
            game.tell("host_changed", players.id(change.host()), change.term(), change.snapshot());
        } else if (event instanceof RoomEvent.Split split) {
            game.tell("split", split.lost().stream().map(players::id).toList(), split.majority());
        } else if (event instanceof RoomEvent.Healed healed) {
            game.tell("healed", players.id(healed.host()), healed.snapshotKept());
        } else if (event instanceof RoomEvent.SnapshotReceived received) {
            game.tell("snapshot_received", received.snapshot());
        } else if (event instanceof RoomEvent.Began began) {
            game.tell("began", describe(began.interaction()));
        } else if (event instanceof RoomEvent.Completed completed) {
            game.tell("completed", describe(completed.interaction()));
        } else if (event instanceof RoomEvent.Thinned thinned) {
            game.tell("thinned", thinned.share());
        }
    }

    private Map<String, Object> describe(Member member) {
        return Map.of(
                "player", players.id(member.player()),
                "nickname", member.name(),
                "attributes", member.attributes(),
                "rank", member.rank(),
                "delayMs", member.delay(),
                "joinedMs", member.joined());
    }

    private Map<String, Object> describe(Applicant applicant) {
        return Map.of(
                "player", players.id(applicant.player()),
                "nickname", applicant.name(),
                "attributes", applicant.attributes());
    }

    private Map<String, Object> describe(Interaction interaction) {
        return Map.of(
                "player", players.id(interaction.player()),
                "number", interaction.number(),
                "kind", interaction.kind(),
                "details", interaction.details(),
                "outcome", interaction.outcome());
    }
}

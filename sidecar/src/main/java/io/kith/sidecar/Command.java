package io.kith.sidecar;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** What a game can ask for, with the names of the arguments in their order. */
enum Command {
    JOIN("ticket", "options"),
    HOST("options"),
    LEAVE,
    ID("name"),
    NAME("player"),

    CHANNELS,
    MOVE("x", "y", "z"),
    STEP_OUT,
    PUBLISH("channel", "payload"),
    MAY_PUBLISH("channel"),
    MUTE("player", "channel"),
    UNMUTE("player", "channel"),
    CAP_DOWNLINK("kbps"),
    SEND("player", "channel", "payload", "delivery"),
    BROADCAST("payload"),
    RECEIVERS("channel"),
    TRANSPORT,
    STATS,

    INVITE,
    MEMBERS,
    CURRENT_HOST,
    HAS_MAJORITY,
    SET_ATTRIBUTES("attributes"),
    BEGIN("kind", "details"),
    COMPLETE("number", "outcome"),
    ANSWER("question", "yes"),
    SNAPSHOT,
    SAVE_SNAPSHOT("state"),
    SET_LOCKED("locked"),
    KICK("player");

    private static final Map<String, Command> BY_WORD =
            Arrays.stream(values()).collect(Collectors.toMap(Command::word, command -> command));

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    final List<String> parameters;

    Command(String... parameters) {
        this.parameters = List.of(parameters);
    }

    static Command named(String word) {
        Command command = BY_WORD.get(word);
        if (command == null) {
            throw Refusal.invalid("There is no command \"" + word + "\"");
        }
        return command;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Reads the rest of the frame, so that a command with too few or too many arguments does nothing. */
    Arguments read(Decoder frame) {
        Map<String, Value> values = new HashMap<>();
        for (String parameter : parameters) {
            if (frame.hasNext()) {
                values.put(parameter, new Value(parameter, frame.next()));
            }
        }
        if (values.size() < parameters.size() || frame.hasNext()) {
            throw Refusal.invalid("The arguments of " + word() + " are " + parameters);
        }
        return name -> Objects.requireNonNull(values.get(name));
    }

    interface Arguments {
        Value get(String name);
    }
}

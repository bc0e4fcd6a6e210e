package io.kith.agent.room;

import io.kith.agent.Message;
import io.kith.agent.Neighbour;
import io.kith.agent.Update;
import io.kith.agent.core.Game;
import java.util.function.Consumer;

/** Notes who is streaming, on the way to the game. */
final class Overhearing implements Game {
    private final Game game;
    private final Consumer<String> heard;

    /** @param heard takes the player that each update is from */
    Overhearing(Game game, Consumer<String> heard) {
        this.game = game;
        this.heard = heard;
    }

    @Override
    public void onUpdate(Update update) {
        heard.accept(update.from());
        game.onUpdate(update);
    }

    @Override
    public void onEnter(Neighbour neighbour) {
        game.onEnter(neighbour);
    }

    @Override
    public void onLeave(Neighbour neighbour) {
        game.onLeave(neighbour);
    }

    @Override
    public void onMessage(Message message, Runnable taken) {
        game.onMessage(message, taken);
    }
}

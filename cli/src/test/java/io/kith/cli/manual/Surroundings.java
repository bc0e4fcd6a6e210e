package io.kith.cli.manual;

import io.kith.agent.Interaction;
import io.kith.agent.Peer;
import io.kith.agent.Room;
import io.kith.agent.RoomEvent;
import io.kith.agent.SendException;
import java.util.concurrent.Executor;

/** What the manual's fragments take for granted of the game around them. A fragment that needs more adds it here. */
public abstract class Surroundings {
    protected String ticket;
    protected Peer peer;
    protected Room room;
    protected Game game;
    protected Game hud;
    protected Game chat;
    protected Game voices;
    protected Executor gameThread;
    protected boolean playing;
    protected boolean talking;
    protected double x;
    protected double y;
    protected double z;
    protected byte[] state;
    protected byte[] offer;
    protected byte[] chest;
    protected byte[] items;
    protected byte[] encodedFrame;

    protected interface Game {
        void apply(String player, String channel, byte[] state);

        void apply(String player, byte[] state);

        void handle(RoomEvent event);

        boolean isFriend(String player);

        boolean isPossible(Interaction interaction);

        void read(String player, String channel, byte[] message);

        void play(String player, int sequence, int sentMillis, byte[] frame);

        void show(String text);

        void show(String player, byte[] text);

        void hide(String player);

        void cancelTrade(SendException.Reason reason);

        void warn(boolean on);

        void showMicrophone(boolean on);

        void drawFrame();
    }
}

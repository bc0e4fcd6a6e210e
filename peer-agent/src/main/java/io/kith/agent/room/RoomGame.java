package io.kith.agent.room;

import com.google.protobuf.ByteString;
import io.kith.agent.Applicant;
import io.kith.agent.Interaction;
import io.kith.agent.JoinException;
import io.kith.agent.RoomEvent;
import io.kith.agent.core.Game;
import io.kith.protocol.rpc.ChannelSpec;
import java.util.List;

/** What a room tells the game, and asks it. None of these may call back into the session. */
public interface RoomGame extends Game {
    void onEvent(RoomEvent event);

    /** The player is in. Comes once, before any event. */
    void onAdmitted(List<ChannelSpec> channels);

    /** The answer goes to {@link RoomSession#answerJoin}. */
    void onJoinRequest(int question, Applicant applicant);

    /** The answer goes to {@link RoomSession#answerCheck}. */
    void onCheck(ByteString question, Interaction interaction);

    /** The player was turned away, or is out. */
    void onEnd(JoinException cause);
}

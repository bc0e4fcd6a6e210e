package io.kith.agent.room;

import com.google.protobuf.ByteString;
import io.kith.agent.Broadcast;
import io.kith.agent.Interaction;
import io.kith.agent.RoomEvent;
import io.kith.protocol.gossip.EventLimits;
import io.kith.protocol.rpc.room.Act;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.rpc.room.Signed;
import io.kith.protocol.wire.Drop;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * What a player tells all: broadcasts, and the begin and complete of interactions. A complete one of a checked kind is signed, and each member that gets it passes it to
 * two panellists, so that a cheat cannot show the panel one thing and the rest another.
 */
final class Interactions {
    private static final int WITNESSED_TO = 2;

    private final Fellows fellows;
    private final Table table;
    private final Papers papers;
    private final Panel panel;
    private final RoomGame game;

    Interactions(Fellows fellows, Table table, Papers papers, Panel panel, RoomGame game) {
        this.fellows = fellows;
        this.table = table;
        this.papers = papers;
        this.panel = panel;
        this.game = game;
    }

    void send(Interaction interaction, boolean complete, long now) {
        Act act = Act.newBuilder()
                .setActor(fellows.self())
                .setNumber(interaction.number())
                .setKind(interaction.kind())
                .setDetails(ByteString.copyFrom(interaction.details()))
                .setComplete(complete)
                .setOutcome(ByteString.copyFrom(interaction.outcome()))
                .setRoll(table.roll().id())
                .build();
        RoomMessage.Builder message = RoomMessage.newBuilder();
        if (isChecked(act)) {
            Signed signed = papers.sign(Papers.Label.ACT, act);
            panel.open(Papers.sha256(signed.getBody()), fellows.self(), interaction, true, now);
            message.setCheckedAct(signed);
        } else {
            message.setAct(act);
        }
        fellows.send(fellows.in(table.roll()), message, now);
    }

    void onAct(Fellow from, Act act, long now) {
        if (isChecked(act) || act.getActor() != from.member() || !isWithinLimits(act)) {
            fellows.drop(Drop.MALFORMED);
        } else if (admits(from, now)) {
            deliver(from, act);
        }
    }

    void onCheckedAct(Fellow from, Signed signed, long now) {
        Act act = signed.getSerializedSize() > 3 * RoomLimits.INTERACTION_BYTES
                ? null
                : Papers.parse(Act.parser(), signed.getBody());
        Fellow actor = act == null ? null : fellows.get(act.getActor());
        if (act == null || actor == null || actor.profile == null || !isChecked(act) || !isWithinLimits(act)) {
            fellows.drop(Drop.MALFORMED);
            return;
        }
        ByteString digest = Papers.sha256(signed.getBody());
        boolean firstHand = actor.equals(from);
        boolean wanted = firstHand
                ? admits(from, now)
                : !panel.knows(digest) && table.held(act.getRoll(), now - Table.RECENT_NANOS) != null;
        if (!wanted || !fellows.verifies(from, Papers.Label.ACT, actor.profile.key(), signed, now)) {
            return;
        }
        if (firstHand) {
            deliver(from, act);
        }
        boolean fresh = !panel.knows(digest);
        panel.open(digest, actor.member(), interaction(actor, act), firstHand, now);
        List<Integer> panellists = table.roll().panel(actor.member());
        if (fresh && !panellists.isEmpty()) {
            // Members start at different panellists, so that no few of them can swallow it.
            int start = Math.floorMod(fellows.self(), panellists.size());
            List<Fellow> witnesses = IntStream.range(0, firstHand ? WITNESSED_TO : panellists.size())
                    .mapToObj(i -> fellows.living(panellists.get((start + i) % panellists.size())))
                    .filter(Objects::nonNull)
                    .toList();
            fellows.send(witnesses, RoomMessage.newBuilder().setCheckedAct(signed), now);
        }
    }

    void broadcast(byte[] payload, long now) {
        game.onBroadcast(new Broadcast(table.own().player(), payload, 0));
        fellows.send(
                fellows.in(table.roll()), RoomMessage.newBuilder().setBroadcast(ByteString.copyFrom(payload)), now);
    }

    void onBroadcast(Fellow from, ByteString payload, long now) {
        if (payload.size() > EventLimits.PAYLOAD_BYTES) {
            fellows.drop(Drop.TOO_LONG);
        } else if (admits(from, now)) {
            game.onBroadcast(new Broadcast(from.contact.player(), payload.toByteArray(), 1));
        }
    }

    private boolean admits(Fellow from, long now) {
        boolean admits = from.acts.take(1, now);
        if (!admits) {
            fellows.drop(Drop.RATE_LIMITED);
        }
        return admits;
    }

    private void deliver(Fellow from, Act act) {
        Interaction interaction = interaction(from, act);
        game.onEvent(act.getComplete() ? new RoomEvent.Completed(interaction) : new RoomEvent.Began(interaction));
    }

    private boolean isChecked(Act act) {
        return act.getComplete() && table.roll().charter().getCheckedKindsList().contains(act.getKind());
    }

    private static boolean isWithinLimits(Act act) {
        return Papers.allowed(() -> RoomLimits.checkInteraction(
                act.getKind(), act.getDetails().size(), act.getOutcome().size()));
    }

    private static Interaction interaction(Fellow actor, Act act) {
        return new Interaction(
                actor.contact.player(),
                act.getNumber(),
                act.getKind(),
                act.getDetails().toByteArray(),
                act.getOutcome().toByteArray());
    }
}

package io.kith.agent.messages;

import com.google.protobuf.ByteString;
import io.kith.agent.Delivery;
import io.kith.agent.Message;
import io.kith.agent.SendException;
import io.kith.agent.SendException.Reason;
import io.kith.agent.mesh.Channels;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Role;
import io.kith.agent.messages.Answer.Verdict;
import io.kith.protocol.link.Lanes;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.time.Alarms;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Topic;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sends the game's messages to single players, and takes theirs. */
public final class Messenger implements Role {
    /** For all players together, in each direction. */
    private static final int MOST_WAITING_BYTES = 8 * 1024 * 1024;

    /** What a waiting message is taken to cost beside its payload. */
    private static final int KEEPING_BYTES = 128;

    private final Mesh mesh;
    private final Channels channels;
    private final Mailbox mailbox;
    private final Map<Contact, Conversation> conversations = new LinkedHashMap<>();
    private final Alarms<Conversation> timeouts = new Alarms<>();
    private long unansweredBytes;
    private long untakenBytes;

    private static final class Conversation {
        final Contact contact;
        final Outgoing out = new Outgoing();
        final Incoming in = new Incoming();
        final Alarms.Alarm<Conversation> timeout = new Alarms.Alarm<>(this);

        Conversation(Contact contact) {
            this.contact = contact;
        }

        void fail(Reason reason) {
            timeout.cancel();
            out.fail(new SendException(reason, contact.player()));
        }
    }

    public Messenger(Mesh mesh, Channels channels, Mailbox mailbox) {
        this.mesh = mesh;
        this.channels = channels;
        this.mailbox = mailbox;
    }

    /**
     * Sends a payload no larger than {@link Delivery#mostBytes}. The outcome completes when the other game has taken a
     * reliable message, and when any other is queued; or it fails with a {@link SendException}.
     */
    public void send(
            String player,
            ChannelSpec channel,
            ByteString payload,
            Delivery delivery,
            CompletableFuture<@Nullable Void> outcome,
            long now) {
        Contact to = named(player);
        Reason failure = null;
        if (to == null) {
            failure = Reason.UNKNOWN_PLAYER;
        } else if ((to.deaf() & 1 << channel.getNumber()) != 0) {
            failure = Reason.REFUSED;
        } else if (delivery == Delivery.RELIABLE) {
            failure = sendReliably(with(to), channel, payload, outcome, now) ? null : Reason.TOO_MUCH_WAITING;
        } else if (sendOnce(with(to), channel, payload, delivery, now)) {
            outcome.complete(null);
        } else {
            failure = Reason.TOO_MUCH_WAITING;
        }
        if (failure != null) {
            outcome.completeExceptionally(new SendException(failure, player));
        }
    }

    /** Whether the game waits for no answer. */
    public boolean isIdle() {
        return conversations.values().stream().allMatch(each -> each.out.timesOutAt() == Nanos.NEVER);
    }

    @Override
    public void onPost(Contact from, ByteString bytes, boolean tunnelled, long now) {
        Note note = Note.read(bytes);
        ChannelSpec channel = note == null ? null : heard(from, note.channel());
        if (note == null || channel == null) {
            mesh.station().drop(note == null ? Drop.MALFORMED : Drop.UNEXPECTED);
        } else if (!with(from).in.takeNote(now)) {
            mesh.station().drop(Drop.RATE_LIMITED);
        } else if (!with(from).in.advanceTo(note)) {
            mesh.station().drop(Drop.OVERTAKEN);
        } else {
            mailbox.onMessage(
                    new Message(from.player(), channel.getName(), note.payload().toByteArray(), note.delivery()),
                    () -> {});
        }
    }

    @Override
    public void onMessage(Contact from, int lane, ByteString message, long now) {
        if (lane == Lanes.ANSWERS) {
            onAnswer(with(from), Answer.read(message), now);
            return;
        }
        Incoming in = with(from).in;
        Answer.Id id = in.nextReliable(lane - Lanes.of(0));
        ChannelSpec channel = heard(from, id.channel());
        int size = message.size();
        if (channel == null) {
            mesh.station().drop(Drop.UNEXPECTED);
            answer(from, id, Verdict.REFUSED, now);
        } else if (untakenBytes > MOST_WAITING_BYTES || !in.hold(size)) {
            mesh.station().drop(Drop.BACKLOG);
            answer(from, id, Verdict.FULL, now);
        } else {
            untakenBytes += KEEPING_BYTES + size;
            mailbox.onMessage(
                    new Message(from.player(), channel.getName(), message.toByteArray(), Delivery.RELIABLE), () -> {
                        untakenBytes -= KEEPING_BYTES + size;
                        in.release(size);
                        answer(from, id, Verdict.TAKEN, now);
                    });
        }
    }

    @Override
    public void forget(Contact contact, long now) {
        Conversation ended = conversations.remove(contact);
        if (ended != null) {
            unansweredBytes -= ended.out.bytes();
            ended.fail(Reason.PLAYER_GONE);
        }
    }

    @Override
    public void advance(long now) {
        for (Conversation due = timeouts.poll(now); due != null; due = timeouts.poll(now)) {
            if (due.out.timesOutAt() <= now) {
                due.fail(Reason.TIMED_OUT);
            } else {
                timeouts.set(due.timeout, due.out.timesOutAt());
            }
        }
    }

    @Override
    public long dueAt() {
        return timeouts.next();
    }

    private boolean sendReliably(
            Conversation to,
            ChannelSpec channel,
            ByteString payload,
            CompletableFuture<@Nullable Void> outcome,
            long now) {
        int number = channel.getNumber();
        if (unansweredBytes > MOST_WAITING_BYTES
                || !to.out.hasRoom(number, payload.size())
                || !mesh.uplink().sendReliably(to.contact, Lanes.of(number), payload, heldUntil(channel, now))) {
            return false;
        }
        unansweredBytes += payload.size();
        to.out.add(number, new Outgoing.Unanswered(payload.size(), outcome), now);
        timeouts.set(to.timeout, to.out.timesOutAt());
        return true;
    }

    private boolean sendOnce(Conversation to, ChannelSpec channel, ByteString payload, Delivery delivery, long now) {
        if (!to.out.takeNote(now)) {
            return false;
        }
        int number = delivery == Delivery.SEQUENCED ? to.out.nextSequenced(channel.getNumber()) : 0;
        Frame.Post post =
                new Frame.Post(Topic.MESSAGES, new Note(channel.getNumber(), delivery, number, payload).write());
        long deadline = now - to.contact.roundTripNanos() / 2;
        return mesh.uplink().post(to.contact, post, deadline, channel.getPriority(), heldUntil(channel, now));
    }

    private void onAnswer(Conversation from, @Nullable Answer answer, long now) {
        Outgoing.Unanswered message = answer == null ? null : from.out.remove(answer.id(), now);
        if (answer == null || message == null) {
            mesh.station().drop(Drop.MALFORMED);
            return;
        }
        unansweredBytes -= message.bytes();
        timeouts.set(from.timeout, from.out.timesOutAt());
        if (answer.verdict() == Verdict.TAKEN) {
            message.outcome().complete(null);
        } else {
            Reason reason = answer.verdict() == Verdict.FULL ? Reason.TOO_MUCH_WAITING : Reason.REFUSED;
            message.outcome().completeExceptionally(new SendException(reason, from.contact.player()));
        }
    }

    private void answer(Contact to, Answer.Id id, Verdict verdict, long dueAt) {
        if (!mesh.uplink().sendReliably(to, Lanes.ANSWERS, new Answer(id, verdict).write(), dueAt)) {
            mesh.station().drop(Drop.BACKLOG);
        }
    }

    /** Null if the game takes nothing from this player on it. */
    private @Nullable ChannelSpec heard(Contact from, int channel) {
        int muted = from.unwanted() & ~from.shed();
        boolean barred = ((from.barred() | muted) & 1 << channel) != 0;
        return barred || from.isHidden() ? null : channels.get(channel);
    }

    /** Relays and gossip links are contacts too, but the game does not know them, and so cannot rely on reaching them. */
    private @Nullable Contact named(String player) {
        Contact latest = null;
        for (Contact each : mesh.contacts()) {
            if (each.player().equals(player)
                    && !each.isHidden()
                    && (each.near() != 0 || conversations.containsKey(each))) {
                latest = each;
            }
        }
        return latest;
    }

    private Conversation with(Contact contact) {
        return conversations.computeIfAbsent(contact, Conversation::new);
    }

    private static long heldUntil(ChannelSpec channel, long now) {
        return now + 1000L * channel.getHoldMicros();
    }
}

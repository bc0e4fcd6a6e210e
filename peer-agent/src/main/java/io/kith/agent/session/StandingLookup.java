package io.kith.agent.session;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.mesh.Contact;
import io.kith.protocol.rpc.Acquaintance;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.Closenesses;
import io.kith.protocol.rpc.Standings;
import io.kith.protocol.time.Nanos;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Fetches the standing and closeness of the players that we deal with, in batches. Until an answer comes, and while a
 * service is down, a contact keeps the values that it has.
 */
final class StandingLookup {
    private static final long INTERVAL_NANOS = seconds(5);
    private static final long URGENT_INTERVAL_NANOS = millis(100);
    private static final int MOST_IN_A_CALL = 256;

    private final Question<Standings> standings;
    private final Question<Closenesses> closeness;
    private long lookedUpAt = Nanos.LONG_AGO;
    private boolean urgent;

    private interface Call<T> {
        void make(Acquaintances players, Services.Reply<T> reply);
    }

    private interface Answer<T> {
        void apply(T answers, int position, Contact contact);
    }

    StandingLookup(Services services) {
        standings = new Question<>(seconds(60), services::standings, (answers, i, contact) -> {
            if (i < answers.getStandingsCount()) {
                contact.setStanding(answers.getStandings(i));
            }
        });
        closeness = new Question<>(seconds(600), services::closeness, (answers, i, contact) -> {
            if (i < answers.getClosenessCount()) {
                contact.setCloseness(answers.getCloseness(i));
            }
        });
    }

    static Acquaintance named(Contact contact) {
        return Acquaintance.newBuilder()
                .setPlayer(contact.player())
                .setVoucher(contact.voucher())
                .build();
    }

    void want(Contact contact, boolean urgently) {
        urgent |= urgently;
        standings.want(contact);
        closeness.want(contact);
    }

    void tick(long now) {
        if (now - lookedUpAt >= (urgent ? URGENT_INTERVAL_NANOS : INTERVAL_NANOS)
                && !(standings.wanted.isEmpty() && closeness.wanted.isEmpty())) {
            lookedUpAt = now;
            urgent = false;
            standings.ask(now);
            closeness.ask(now);
        }
    }

    private static final class Question<T> {
        final Set<Contact> wanted = new LinkedHashSet<>();
        final Map<Contact, Long> askedAt = new HashMap<>();
        final long freshNanos;
        final Call<T> call;
        final Answer<T> answer;

        Question(long freshNanos, Call<T> call, Answer<T> answer) {
            this.freshNanos = freshNanos;
            this.call = call;
            this.answer = answer;
        }

        void want(Contact contact) {
            if (wanted.size() < MOST_IN_A_CALL) {
                wanted.add(contact);
            }
        }

        void ask(long now) {
            askedAt.values().removeIf(at -> now - at >= freshNanos);
            List<Contact> batch = wanted.stream()
                    .filter(contact -> askedAt.putIfAbsent(contact, now) == null)
                    .toList();
            wanted.clear();
            if (batch.isEmpty()) {
                return;
            }
            call.make(
                    Acquaintances.newBuilder()
                            .addAllPlayers(
                                    batch.stream().map(StandingLookup::named).toList())
                            .build(),
                    answers -> {
                        for (int i = 0; i < batch.size(); i++) {
                            if (answers == null) {
                                askedAt.remove(batch.get(i));
                            } else {
                                answer.apply(answers, i, batch.get(i));
                            }
                        }
                    });
        }
    }
}

package io.kith.simulator.network;

import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SchedulerTest {
    private record Booking(long time, int order) {}

    private final Scheduler clock = new Scheduler();
    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Booking> booked = new ArrayList<>();
    private final List<Booking> run = new ArrayList<>();

    @Test
    void eventsRunOnTimeAndInOrderHoweverFarAheadTheyWereBooked() {
        for (int chain = 0; chain < 100; chain++) {
            book();
        }
        while (clock.now() < seconds(60)) {
            clock.runUntil(clock.now() + span());
        }

        assertThat(run)
                .hasSizeGreaterThan(1000)
                .isEqualTo(booked.stream()
                        .filter(booking -> booking.time() <= clock.now())
                        .sorted(Comparator.comparingLong(Booking::time))
                        .toList());
    }

    private void book() {
        int order = booked.size();
        booked.add(new Booking(clock.now() + span(), order));
        clock.at(booked.get(order).time(), () -> {
            run.add(new Booking(clock.now(), order));
            book();
        });
    }

    /** From nothing to 17 s, with every order of magnitude as likely. */
    private long span() {
        return random.nextLong(1L << random.nextInt(35));
    }
}

package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.network.Upload;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The twin of {@code drills/bufferbloat}. */
class BufferbloatTest {
    @ParameterizedTest
    @CsvSource({"2000, 500, 0", "2000, 500, 0.02", "2000, 10, 0", "500, 500, 0", "1300, 500, 0", "3500, 500, 0"})
    void anIdleAgentFindsMostOfItsLineWithLittleQueue(int lineKbps, int queueMillis, double loss) {
        Playground world = new Playground(Sharing.SHARING_ANYONE, new FreeSuite(), loss, 1);
        Home home = home(world, lineKbps, 0);
        home.host.setQueueNanos(millis(queueMillis));
        assertThat(home.stats().uplink().kbps()).isEqualTo(256);

        assertThat(queueAtP95(world, home, 15)).isLessThanOrEqualTo(millis(20));
        assertThat(home.stats().uplink().kbps()).isBetween(lineKbps * 7 / 10, lineKbps);
    }

    @Test
    void aLenderUsesWhatItFoundWithLittleQueueAndLittleProbing() {
        Playground world = new Playground();
        Home home = busyLender(world, 0);
        assertThat(queueAtP95(world, home, 15)).isLessThanOrEqualTo(millis(20));
        world.advance(seconds(30));
        long sent = home.stats().sentBytes();
        long control = home.stats().controlBytes();

        assertThat(queueAtP95(world, home, 60)).isLessThanOrEqualTo(millis(20));
        sent = home.stats().sentBytes() - sent;
        assertThat(sent * 8 / 60 / 1000).as("kbit/s").isGreaterThan(1400);
        assertThat(home.stats().controlBytes() - control).isLessThan(sent / 100);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 130, 260, 390})
    void lendingStopsWithinTwoSecondsOfAnUploadAndComesBackAfterIt(int phaseMillis) {
        Playground world = new Playground();
        Home home = busyLender(world, 0);
        world.advance(seconds(15) + millis(phaseMillis));
        assertThat(lentIn(world, home, 1)).isGreaterThan(80_000);

        Upload upload = new Upload(world.network, home.host, millis(40));
        world.advance(seconds(2));
        world.forgetArrivals();
        assertThat(lentIn(world, home, 20)).isZero();
        assertThat(home.stats().uplink().congested()).isTrue();
        assertThat(world.gamers.get(0).updates())
                .as("its own, of 200")
                .filteredOn(update -> update.from().equals("home"))
                .hasSizeGreaterThan(180);

        upload.stop();
        world.advance(seconds(15));
        assertThat(home.stats().uplink().kbps()).isGreaterThan(1400);
        assertThat(lentIn(world, home, 1)).isPositive();
    }

    @Test
    void aLenderWithAFigureGivesWayToAnUploadToo() {
        Playground world = new Playground();
        Home home = busyLender(world, 2000);
        world.advance(seconds(15));
        assertThat(lentIn(world, home, 1)).isPositive();

        new Upload(world.network, home.host, millis(40));
        world.advance(seconds(5));
        assertThat(lentIn(world, home, 10)).isZero();
    }

    @Test
    void aLineThatShrinksIsFollowedDown() {
        Playground world = new Playground();
        Home home = busyLender(world, 0);
        world.advance(seconds(15));
        home.host.setUplinkBytesPerSecond(100_000);
        world.advance(seconds(20));

        assertThat(queueAtP95(world, home, 20)).isLessThanOrEqualTo(millis(20));
        assertThat(home.stats().uplink().kbps()).isBetween(560, 800);
    }

    @Test
    void delayOnTheWayInOrToOneWitnessIsNotTakenForAQueue() {
        Playground world = new Playground();
        Home home = busyLender(world, 0);
        world.advance(seconds(15));
        int site = "home".hashCode();
        for (int other = -1; other < 20; other++) {
            world.slowPairs.add(List.of(other, site));
        }
        world.slowPairs.add(List.of(site, 0));

        for (int i = 0; i < 100; i++) {
            world.advance(millis(100));
            assertThat(home.stats().uplink().congested()).isFalse();
        }
    }

    private static Home home(Playground world, int lineKbps, int toldKbps) {
        Home home = new Home(world, "home", lineKbps, toldKbps, Sharing.SHARING_ANYONE);
        home.host.setQueueNanos(millis(500));
        return home;
    }

    /** Its own stream takes half of its line, and two sources on slow lines want the rest. */
    private static Home busyLender(Playground world, int toldKbps) {
        Home home = home(world, 2000, toldKbps);
        world.listeners(8, 0);
        world.join("one", 400).at(0).streaming();
        world.join("two", 400).at(0).streaming();
        world.network.clock().every(Playground.INTERVAL, () -> {
            home.peer.publish(Playground.STATE, new byte[600]);
            return true;
        });
        return home;
    }

    private static long lentIn(Playground world, Home home, int seconds) {
        long before = home.stats().lentBytes();
        world.advance(seconds(seconds));
        return home.stats().lentBytes() - before;
    }

    private static long queueAtP95(Playground world, Home home, int seconds) {
        List<Long> queues = new ArrayList<>();
        for (long end = world.now() + seconds(seconds); world.now() < end; world.advance(millis(7))) {
            queues.add(home.host.backlogNanos());
        }
        queues.sort(null);
        return queues.get(queues.size() * 95 / 100);
    }
}

package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Remote;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.LeaseRequest;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import io.kith.simulator.network.Host;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class HostilePlayersTest {
    private final Playground world = Playground.withRealCiphers();

    @Test
    void aFormerReceiverCannotReadFiveSecondsAfterItLeft() {
        Gamer source = world.join("source", 1000).at(0).streaming();
        Gamer stays = world.join("stays", 1000).at(50);
        Gamer leaves = world.join("leaves", 1000).at(50);
        world.advance(seconds(2));
        // The one who stays passes on all that it gets, as a relay could have.
        List<SealedUpdate> overheard = new ArrayList<>();
        stays.peer
                .host()
                .onDatagram((from, datagram) -> stays.agent()
                        .mesh()
                        .receive(from, datagram, datagram.length, world.now(), new Mesh.Listener() {
                            @Override
                            public void onCarrier(Remote sender, Frame.Carrier frame, long now) {
                                overheard.add(frame.update().kept());
                            }

                            @Override
                            public void onControl(Contact sender, Control control, long now) {}
                        }));

        leaves.at(115);
        world.advance(seconds(1));
        SealedUpdate soonAfter = overheard.get(overheard.size() - 1);
        world.advance(seconds(4));
        SealedUpdate fiveSecondsAfter = overheard.get(overheard.size() - 1);
        world.forgetArrivals();
        for (SealedUpdate update : List.of(soonAfter, fiveSecondsAfter)) {
            source.agent().mesh().uplink().send(source.contact(leaves), new Frame.Own(update), 0);
        }
        world.advance(seconds(1));

        assertThat(leaves.sequences()).containsExactly(soonAfter.sequence());
    }

    @Test
    void aSourceCannotMakeARelaySendMoreThanItsLease() {
        Gamer relay = world.lender("relay", 2000);
        List<Gamer> listeners = world.listeners(7, 50);
        Gamer source = world.join("source", 512).at(0).streaming();
        world.advance(seconds(3));
        source.silent = true;
        int granted =
                source.agent().outbox().stream(Playground.STATE).leases().get(0).granted();
        List<Frame.Addressee> everyone = Collections.nCopies(
                10,
                new Frame.Addressee(
                        listeners.stream()
                                .filter(each -> relay.contact(each) != null)
                                .findAny()
                                .orElseThrow()
                                .member(),
                        0));
        Frame flood = new Frame.Handover(
                false, everyone, new SealedUpdate(Playground.STATE, 0, 0, 0, ByteString.copyFrom(new byte[1000])));
        long before = relay.stats().lentBytes();

        for (int i = 0; i < 100; i++) {
            source.agent().mesh().uplink().send(source.contact(relay), flood, 0);
            source.peer.advance();
            world.advance(millis(20));
        }

        // Two seconds of the lease with a fifth of tolerance, and its burst of 0.6 s.
        assertThat(relay.stats().lentBytes() - before).isBetween(1L, (long) ((2 * 1.2 + 0.65) * granted * 10_000));
        assertThat(relay.stats().drops()).containsKeys("no_lease", "rate_limited");
    }

    @Property(tries = 5, seed = "2")
    void junkAndDamagedDatagramsAreCountedAndDisturbNothing(@ForAll long seed) {
        Playground noisy = Playground.withRealCiphers();
        noisy.join("alice", 1000).at(0).streaming();
        Gamer bob = noisy.join("bob", 1000).at(50);
        Host stranger = noisy.network.addHost(9, Host.UNLIMITED);
        noisy.advance(seconds(1));
        long dropsBefore = drops(bob);
        SplittableRandom random = new SplittableRandom(seed);
        long[] sent = {0};
        noisy.network.setTap((from, to, datagram) -> {
            if (to.equals(bob.peer.host()) && !from.equals(stranger)) {
                byte[] damaged =
                        Arrays.copyOf(datagram, random.nextBoolean() ? datagram.length : 1 + random.nextInt(1400));
                damaged[random.nextInt(damaged.length)] ^= (byte) (1 + random.nextInt(255));
                stranger.send(to.address(), damaged, damaged.length);
                sent[0]++;
            }
            return true;
        });

        noisy.advance(millis(3050));

        assertThat(drops(bob) - dropsBefore).isEqualTo(sent[0]).isGreaterThan(25);
        assertThat(bob.missed()).isZero();
        assertThat(bob.updates())
                .allMatch(update -> Arrays.equals(update.payload(), Gamer.payload(update.sequence(), 1000)));
    }

    private static long drops(Gamer gamer) {
        return gamer.stats().drops().values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    @Test
    void askingForEverHigherRatesCannotPushARelayPastItsPlayersLimit() {
        Gamer relay = world.lender("relay", 200).at(50);
        Gamer receiver = world.join("receiver", 1000).at(50);
        Gamer source = world.join("source", 10_000).at(0);
        world.advance(seconds(2));
        Frame flood = new Frame.Handover(
                false,
                Collections.nCopies(10, new Frame.Addressee(receiver.member(), 0)),
                new SealedUpdate(Playground.STATE, 0, 0, 0, ByteString.copyFrom(new byte[1000])));

        for (int serial = 1; serial <= 200; serial++) {
            LeaseRequest.Builder request = LeaseRequest.newBuilder()
                    .setSerial(serial)
                    .setCopies(10)
                    .setCopyBytesPerSecond(2000 << (serial % 8));
            source.agent()
                    .mesh()
                    .uplink()
                    .tell(source.contact(relay), Control.newBuilder().setLeaseRequest(request), 0);
            source.agent().mesh().uplink().send(source.contact(relay), flood, 0);
            source.peer.advance();
            world.advance(millis(50));
        }

        // Ten seconds at 200 kbit/s, and a burst of one more.
        assertThat(relay.stats().lentBytes()).isBetween(1L, 11 * 25_000L);
    }
}

package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.agent.Path;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Remote;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.sealing.RatchetKey;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The relay here is a modified client: it has all its own keys, sees what it is handed, and sends what it likes. */
class HostileRelayTest {
    private final Playground world = Playground.withRealCiphers();
    private final List<Frame.Handover> handed = new ArrayList<>();
    private final List<Control> told = new ArrayList<>();
    private Gamer relay;
    private Gamer accomplice;
    private Gamer source;
    private Gamer victim;
    private Frame.Handover genuine;

    @BeforeEach
    void theRelayKeepsTheUpdatesThatItIsHanded() {
        relay = world.lender("relay", 2000);
        List<Gamer> listeners = world.listeners(10, 50);
        source = world.join("source", 512).at(0).streaming();
        world.advance(seconds(3));
        relay.peer
                .host()
                .onDatagram((from, datagram) -> relay.agent()
                        .mesh()
                        .receive(from, datagram, datagram.length, world.now(), new Mesh.Listener() {
                            @Override
                            public void onCarrier(Remote sender, Frame.Carrier frame, long now) {
                                Frame.Handover handover = (Frame.Handover) frame;
                                handed.add(new Frame.Handover(
                                        handover.keep(),
                                        handover.addressees(),
                                        frame.update().kept()));
                            }

                            @Override
                            public void onControl(Contact sender, Control control, long now) {
                                told.add(control);
                            }
                        }));
        world.advance(millis(200));
        source.silent = true;
        world.advance(millis(200));
        genuine = handed.get(handed.size() - 1);
        victim = listeners.stream()
                .filter(each -> each.member() == genuine.addressees().get(0).member())
                .findAny()
                .orElseThrow();
        accomplice = listeners.stream()
                .filter(each -> !each.equals(victim))
                .findAny()
                .orElseThrow();
        world.forgetArrivals();
    }

    @Test
    void itCanPassAnUpdateOnButOnlyOnce() {
        send(relay, relayed(genuine.update()));
        send(relay, relayed(genuine.update()));

        assertThat(victim.updates()).singleElement().satisfies(update -> {
            assertThat(update.path()).isEqualTo(Path.RELAYED);
            assertThat(update.payload()).isEqualTo(Gamer.payload(update.sequence(), 1000));
        });
        assertThat(victim.stats().drops()).containsEntry("duplicate", 1L);
    }

    @Test
    void itCannotReplayAnUpdateLongAfterwards() {
        source.silent = false;
        world.advance(seconds(30));
        world.forgetArrivals();

        send(relay, relayed(genuine.update()));

        assertThat(victim.sequences())
                .isNotEmpty()
                .doesNotContain(genuine.update().sequence());
    }

    @Test
    void itCannotReadAnUpdate() {
        assertThat(genuine.update().ciphertext().toString(StandardCharsets.ISO_8859_1))
                .hasSize(1000)
                .doesNotContain("secret");
        assertThat(told).noneMatch(Control::hasKey);

        // Not even its own agent, given each update as if it were a receiver, has a key for it.
        Frame.Own asReceiver = new Frame.Own(genuine.update());
        relay.peer
                .host()
                .onDatagram((from, datagram) -> relay.agent().receive(from, datagram, datagram.length, world.now()));
        source.agent().mesh().uplink().send(source.contact(relay), asReceiver, 0);
        world.advance(seconds(1));
        assertThat(relay.updates()).isEmpty();
    }

    @Test
    void itCannotReadWhatItKeptEvenOnceItBecomesAReceiver() {
        relay.at(50);
        world.advance(millis(500));

        List<RatchetKey> keys = told.stream()
                .filter(Control::hasKey)
                .map(control -> RatchetKey.of(control.getKey(), new StandardSuite()))
                .toList();
        assertThat(keys)
                .isNotEmpty()
                .noneMatch(key -> key.leadsTo(genuine.update().keyId()));
        assertThat(keys)
                .noneMatch(key -> Arrays.equals(
                        key.open(genuine.update()),
                        Gamer.payload(genuine.update().sequence(), 1000)));
    }

    @Test
    void itCannotAlterAnyPartOfAnUpdate() {
        SealedUpdate real = genuine.update();
        byte[] flipped = real.ciphertext().toByteArray();
        flipped[500] ^= 1;
        List<SealedUpdate> altered = List.of(
                new SealedUpdate(
                        real.channel(), real.keyId(), real.sequence(), real.sentMillis(), ByteString.copyFrom(flipped)),
                new SealedUpdate(
                        real.channel(),
                        real.keyId(),
                        real.sequence(),
                        real.sentMillis(),
                        real.ciphertext().substring(0, 999)),
                new SealedUpdate(
                        real.channel(), real.keyId(), real.sequence() + 1, real.sentMillis(), real.ciphertext()),
                new SealedUpdate(
                        real.channel(), real.keyId(), real.sequence(), real.sentMillis() + 1, real.ciphertext()),
                new SealedUpdate(
                        real.channel(), real.keyId() + 1, real.sequence(), real.sentMillis(), real.ciphertext()),
                new SealedUpdate(
                        Playground.VOICE, real.keyId(), real.sequence(), real.sentMillis(), real.ciphertext()));

        altered.forEach(update -> send(relay, relayed(update)));

        assertThat(victim.updates()).isEmpty();
        assertThat(victim.stats().drops()).containsEntry("forged", 6L);
    }

    @Test
    void itCannotForgeATagOrPoseAsTheGateway() {
        SealedUpdate real = genuine.update();
        long ownTag = relay.contact(victim).connection().tag(real.digest(new StandardSuite()), relay.member());

        send(relay, new Frame.Relayed(source.member(), ownTag, real));
        send(
                relay,
                new Frame.Relayed(source.member(), genuine.addressees().get(1).tag(), real));
        send(relay, new Frame.Forwarded(source.member(), real));

        assertThat(victim.updates()).isEmpty();
        assertThat(victim.stats().drops()).containsEntry("forged", 2L).containsEntry("unexpected", 1L);
    }

    @Test
    void anotherPlayerCannotTakeTheCreditEvenThoughItHoldsTheStreamsKey() {
        send(accomplice, relayed(genuine.update()));

        assertThat(victim.updates()).isEmpty();
        assertThat(victim.stats().drops()).containsEntry("forged", 1L);
    }

    private Frame.Relayed relayed(SealedUpdate update) {
        return new Frame.Relayed(source.member(), genuine.addressees().get(0).tag(), update);
    }

    private void send(Gamer from, Frame frame) {
        from.agent().mesh().uplink().send(from.contact(victim), frame, 0);
        from.peer.advance();
        world.advance(millis(200));
    }
}

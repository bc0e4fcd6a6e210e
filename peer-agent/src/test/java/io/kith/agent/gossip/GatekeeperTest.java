package io.kith.agent.gossip;

import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.gossip.Events;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.rpc.GossipTerms;
import io.kith.protocol.rpc.Notice;
import io.kith.protocol.rpc.Pass;
import io.kith.protocol.rpc.Revocation;
import io.kith.protocol.rpc.Signed;
import io.kith.protocol.wire.Drop;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GatekeeperTest {
    private static final long NOON = 1_800_000_000_000L;

    private final Suite suite = new StandardSuite();
    private final SplittableRandom random = new SplittableRandom(1);
    private final Suite.Signer tracker = suite.newSigner(random);
    private final Suite.Signer alice = suite.newSigner(random);
    private final Suite.Signer mallory = suite.newSigner(random);
    private final Signed alicesPass = pass(tracker, "alice", alice, NOON);
    private final Gatekeeper gatekeeper = new Gatekeeper(suite);
    private long now;

    GatekeeperTest() {
        gatekeeper.setClock(NOON, 0);
        obey(tracker);
    }

    @Test
    void anEventNeedsItsPlayersSignatureAndAPassFromTheTracker() {
        assertThat(offer(Events.write(alice, alicesPass, notice(NOON)))).isNull();
        assertThat(offer(Events.write(mallory, alicesPass, notice(NOON)))).isEqualTo(Drop.FORGED);
        assertThat(offer(Events.write(mallory, pass(mallory, "alice", mallory, NOON), notice(NOON))))
                .isEqualTo(Drop.FORGED);
        assertThat(offer(Events.announce(mallory, notice(NOON)))).isEqualTo(Drop.FORGED);
        assertThat(offer(Events.announce(tracker, notice(NOON)))).isNull();
    }

    @Test
    void aPassForAnothersKeyTakesOverNoneOfItsEvents() {
        Event event = Events.write(alice, alicesPass, notice(NOON));

        assertThat(offer(event.toBuilder()
                        .setPass(pass(tracker, "mallory", alice, NOON))
                        .build()))
                .isEqualTo(Drop.FORGED);
    }

    @Test
    void forgeriesUseUpNoneOfTheirVictimsRate() {
        IntStream.range(0, 11).forEach(i -> offer(Events.write(mallory, alicesPass, notice(NOON))));

        assertThat(IntStream.range(0, 11).mapToObj(i -> offer(Events.write(alice, alicesPass, notice(NOON + i)))))
                .containsExactly(null, null, null, null, null, null, null, null, null, null, Drop.RATE_LIMITED);
        assertThat(offer(Events.write(alice, alicesPass, notice(NOON + 5000)))).isNull();
    }

    @Test
    void anEventFromTooLongAgoOrAheadIsDropped() {
        assertThat(offer(Events.write(alice, alicesPass, notice(NOON - 30_001))))
                .isEqualTo(Drop.REPLAYED);
        assertThat(offer(Events.write(alice, alicesPass, notice(NOON + 10_001))))
                .isEqualTo(Drop.REPLAYED);
    }

    @Test
    void aPassEndsAfterTenMinutes() {
        now = seconds(601);

        assertThat(offer(Events.write(alice, alicesPass, notice(NOON + 601_000))))
                .isEqualTo(Drop.UNKNOWN_PLAYER);
    }

    @Test
    void onlyTheTrackerRevokesAPassAndALaterOneHolds() {
        Notice revocation = notice(NOON).toBuilder()
                .setRevocation(Revocation.newBuilder().setPlayer("alice").setThroughMillis(NOON))
                .build();

        assertThat(Events.read(Events.write(mallory, pass(tracker, "mallory", mallory, NOON), revocation)))
                .isNull();
        assertThat(offer(Events.announce(tracker, revocation))).isNull();
        assertThat(offer(Events.write(alice, alicesPass, notice(NOON)))).isEqualTo(Drop.UNKNOWN_PLAYER);
        assertThat(offer(Events.write(alice, pass(tracker, "alice", alice, NOON + 1), notice(NOON))))
                .isNull();
    }

    @Test
    void aFormerTrackersPassesHoldForThirtySeconds() {
        obey(suite.newSigner(random));

        now = seconds(29);
        assertThat(offer(Events.write(alice, alicesPass, notice(NOON + 29_000))))
                .isNull();
        now = seconds(30);
        assertThat(offer(Events.write(alice, alicesPass, notice(NOON + 30_000))))
                .isEqualTo(Drop.FORGED);
    }

    @Test
    void aPayloadOverTheLimitIsNotRead() {
        Notice.Builder notice = notice(NOON).toBuilder();

        assertThat(Events.read(Events.write(
                        alice,
                        alicesPass,
                        notice.setPayload(ByteString.copyFrom(new byte[768])).build())))
                .isNotNull();
        assertThat(Events.read(Events.write(
                        alice,
                        alicesPass,
                        notice.setPayload(ByteString.copyFrom(new byte[769])).build())))
                .isNull();
    }

    private void obey(Suite.Signer owner) {
        gatekeeper.accept(
                GossipTerms.newBuilder().setTrackerKey(owner.publicKey()).build(), now);
    }

    private Drop offer(Event event) {
        Events.Read read = Events.read(event);
        Drop fault = gatekeeper.check(read, now);
        if (fault == null) {
            gatekeeper.admit(read, now);
        }
        return fault;
    }

    private static Signed pass(Suite.Signer issuer, String player, Suite.Signer holder, long atMillis) {
        return Events.issue(
                issuer,
                Pass.newBuilder()
                        .setPlayer(player)
                        .setPublicKey(holder.publicKey())
                        .setIssuedAtMillis(atMillis)
                        .build());
    }

    private static Notice notice(long atMillis) {
        return Notice.newBuilder().setAtMillis(atMillis).build();
    }
}

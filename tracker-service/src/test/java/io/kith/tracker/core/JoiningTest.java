package io.kith.tracker.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Hello;
import io.kith.protocol.rpc.Introduction;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.time.Nanos;
import io.kith.tracker.core.Scene.Agent;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JoiningTest {
    private final Scene scene = new Scene();
    private final FakeGateway gateway = scene.gateway();
    private final Agent alice = scene.join("alice").at(0, 0);
    private final Agent bob = scene.join("bob").at(1, 0);

    @BeforeEach
    void settle() {
        scene.advance(200);
    }

    @Test
    void aSilentAgentExpiresAfterTenSeconds() {
        bob.silent = true;
        scene.advance(9700);
        assertThat(alice.audience(bob)).isEqualTo(1);

        scene.advance(200);
        assertThat(alice.knows(bob)).isFalse();
        assertThat(bob.ended).isEqualTo(Refusal.REFUSAL_UNSPECIFIED);
        assertThat(gateway.salts).containsOnlyKeys(alice.member());
    }

    @Test
    void aTrackerThatWasPausedBlamesNobodyForTheSilence() {
        scene.now += Nanos.seconds(60);
        scene.core.tick(scene.now);

        assertThat(alice.audience(bob)).isEqualTo(1);
        assertThat(scene.core.inspector().gateways()).isEqualTo(1);
    }

    @Test
    void aGoodbyeIsPassedOnAtOnce() {
        bob.say(FromAgent.newBuilder().setGoodbye(true));

        assertThat(alice.knows(bob)).isFalse();
    }

    @Test
    void aSecondJoinReplacesTheFirstWhoseTokenNoLongerWorks() {
        Agent again = scene.join("bob").at(1, 0);

        assertThat(bob.ended).isEqualTo(Refusal.REFUSAL_REPLACED);
        assertThat(alice.contacts).containsOnlyKeys(again.member());
        assertThat(bob.resume().ended).isEqualTo(Refusal.REFUSAL_REPLACED);
        assertThat(again.ended).isNull();
    }

    @Test
    void aKeyOfTheWrongLengthIsRefusedAndReplacesNobody() {
        Agent refused = scene.open(
                Hello.newBuilder().setTicket(scene.ticket(Scene.WORLD, "bob")).setPublicKey(scene.bytes(31)));

        assertThat(refused.ended).isEqualTo(Refusal.REFUSAL_MALFORMED);
        assertThat(bob.ended).isNull();
    }

    @Test
    void anEjectionCatchesATicketThatWasRedeemedWhileItWasOnItsWay() {
        String ticket = scene.ticket(Scene.WORLD, "carol");
        long ejectedAt = scene.millis();
        scene.advance(100);
        Agent carol = scene.open(Hello.newBuilder().setTicket(ticket));

        assertThat(scene.core.eject(Scene.WORLD, "carol", ejectedAt, scene.now)).isEqualTo(ejectedAt + 100);
        assertThat(carol.ended).isEqualTo(Refusal.REFUSAL_EJECTED);
        assertThat(carol.resume().ended).isEqualTo(Refusal.REFUSAL_EJECTED);
    }

    @Test
    void aTokenIsRenewedForAsLongAsTheJoinLasts() {
        scene.advance(Duration.ofMinutes(45).toMillis());
        scene.restartTracker();

        assertThat(alice.resume().ended).isNull();
    }

    @Test
    void anIdleStreamCarriesOneEmptyMessageWithinEveryFiveSeconds() {
        alice.messages.clear();
        scene.advance(45_000);

        assertThat(alice.messages).hasSize(10).containsOnly(ToAgent.getDefaultInstance());
    }

    @Test
    void anAgentThatFloodsIsCutOffButKeepsItsPlace() {
        IntStream.range(0, 300).forEach(i -> bob.at(1, 0));

        assertThat(bob.ended).isEqualTo(Refusal.REFUSAL_UNSPECIFIED);
        assertThat(alice.audience(bob)).isEqualTo(1);
    }

    @Test
    void aResumedStreamIsToldWhatItMissedAndNothingElse() {
        Agent carol = scene.join("carol").at(2, 0);
        ByteString salt = alice.saltWith(bob);
        alice.deaf = true;
        carol.say(FromAgent.newBuilder().setGoodbye(true));
        Agent dave = scene.join("dave").at(3, 0);
        alice.disconnect();
        scene.advance(8000);

        alice.resume();

        assertThat(alice.contacts).containsOnlyKeys(bob.member(), dave.member());
        assertThat(alice.saltWith(bob)).isEqualTo(salt);
        assertThat(alice.saltWith(dave)).isEqualTo(dave.saltWith(alice));
        assertThat(alice.audience(dave)).isEqualTo(1);
    }

    @Test
    void aRestartedTrackerWithdrawsNothingWhileItLearnsWhoIsWhere() {
        int member = alice.member();
        alice.messages.clear();
        scene.restartTracker();
        scene.socialGraphUp = false;

        alice.resume().at(0, 0);
        scene.advance(4000);
        bob.resume();
        scene.advance(4000);
        bob.at(1, 0);
        gateway.register();
        scene.advance(20_000);

        assertThat(alice.member()).isEqualTo(member);
        assertThat(alice.messages.stream()
                        .map(message -> message.toBuilder()
                                .clearWelcome()
                                .clearWatched()
                                .build()))
                .containsOnly(ToAgent.getDefaultInstance());
        bob.at(500, 0);
        assertThat(alice.audience(bob)).isZero();
    }

    @Test
    void aClaimedContactWhoNeverComesBackIsForgottenAfterTenSeconds() {
        scene.restartTracker();
        alice.resume().at(0, 0);

        scene.advance(9900);
        assertThat(alice.audience(bob)).isEqualTo(1);
        scene.advance(1200);
        assertThat(alice.knows(bob)).isFalse();
    }

    @Test
    void aSaltThatOneSideHasDroppedNeverComesBack() {
        ByteString salt = alice.saltWith(bob);
        scene.restartTracker();
        bob.contacts.clear();

        alice.resume().at(0, 0);
        bob.resume().at(1, 0);

        assertThat(alice.saltWith(bob)).isEqualTo(bob.saltWith(alice)).isNotEqualTo(salt);
        assertThat(alice.audience(bob)).isEqualTo(1);
    }

    @Test
    void claimingAStrangerRevealsNothingOfIt() {
        Agent stranger = scene.join("stranger").at(9000, 0);
        scene.restartTracker();
        gateway.register();
        alice.contacts.put(
                stranger.member(),
                Introduction.newBuilder().setSalt(scene.bytes(16)).build());

        alice.resume().at(0, 0);
        scene.advance(200);
        stranger.resume().at(9000, 0);
        scene.advance(200);

        assertThat(alice.knows(stranger)).isFalse();
        assertThat(alice.messages.toString()).doesNotContain("stranger");
        assertThat(stranger.contacts).isEmpty();
    }
}

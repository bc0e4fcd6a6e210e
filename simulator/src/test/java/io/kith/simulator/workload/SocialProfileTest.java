package io.kith.simulator.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.kith.protocol.time.Nanos;
import java.util.List;
import org.junit.jupiter.api.Test;

class SocialProfileTest {
    private static final Workload CROWD = Workload.builder()
            .profile(Profile.SOCIAL)
            .crowdSize(202)
            .radius(300)
            .build();

    @Test
    void stateIsSmallAndVoiceOutranksIt() {
        assertThat(CROWD.channels())
                .extracting(Channel::name, Channel::bytes, Channel::perSecond, Channel::priority, Channel::isGroup)
                .containsExactly(
                        tuple("state", 80, 20.0, 0, false),
                        tuple("voice", 80, 50.0, 1, false),
                        tuple("party", 80, 50.0, 1, true));
        assertThat(CROWD.channels()).extracting(Channel::radius).startsWith(300.0, 30.0);
    }

    @Test
    void playersTalkForAFifthOfTheTimeInSpurtsOfTwoSecondsAndHalfOfThemToTheParty() {
        double packets = 0;
        double spurts = 0;
        double partySpurts = 0;
        for (Player player : CROWD.players()) {
            for (Talk talk = CROWD.talk(player); talk.nextAt() != Nanos.NEVER; talk.advance()) {
                packets++;
                spurts += talk.opensSpurt() ? 1 : 0;
                partySpurts += talk.opensSpurt() && talk.channel().isGroup() ? 1 : 0;
            }
        }

        assertThat(packets / 50 / (202 * 600)).isCloseTo(0.2, within(0.007));
        assertThat(packets / 50 / spurts).isCloseTo(2, within(0.06));
        assertThat(partySpurts / spurts).isCloseTo(0.5, within(0.02));
    }

    @Test
    void everybodyIsInOnePartyAndAllButTheLastHaveFour() {
        assertThat(CROWD.groups().values().stream().flatMap(List::stream))
                .containsExactlyInAnyOrderElementsOf(CROWD.players());
        assertThat(CROWD.groups().values())
                .filteredOn(party -> party.size() != 4)
                .singleElement()
                .returns(2, List::size);
    }

    @Test
    void thePapersPlayersAreSilentAndHaveNoParties() {
        Workload paper = Workload.builder().crowdSize(8).build();

        assertThat(paper.groups()).isEmpty();
        assertThat(paper.players()).allMatch(player -> paper.talk(player).nextAt() == Nanos.NEVER);
    }
}

package io.kith.agent.room;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.room.Card;
import io.kith.protocol.rpc.room.Charter;
import io.kith.protocol.rpc.room.Heading;
import io.kith.protocol.rpc.room.Line;
import io.kith.protocol.rpc.room.RollChange;
import io.kith.protocol.rpc.room.Signed;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AmendmentsTest {
    @Property(tries = 20, seed = "1")
    void anyChangeOfFlagsAndDelaysToAFullRoomComesThroughInUnder400Bytes(@ForAll long one, @ForAll long other) {
        Roll base = roll(one);
        Roll next = roll(other);

        RollChange change = next.changeFrom(base, profile -> true);

        assertThat(change.getSerializedSize()).isLessThan(400);
        assertThat(Amendments.fit(change, base)).isTrue();
        assertThat(Amendments.apply(change, base)).containsExactlyElementsOf(next.entries());
    }

    @Test
    void anAmendmentToNoLineDoesNotFit() {
        assertThat(List.of(
                        RollChange.newBuilder().addPresent(64),
                        RollChange.newBuilder().addVotes(-1),
                        RollChange.newBuilder().addRemeasured(0)))
                .noneMatch(change -> Amendments.fit(change.build(), roll(1)));
    }

    private static Roll roll(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Entry> entries = IntStream.rangeClosed(1, 64)
                .mapToObj(member -> Entry.of(
                        Line.newBuilder()
                                .setMember(member)
                                .setPresent(random.nextBoolean())
                                .setVotes(random.nextBoolean())
                                .setWillVote(random.nextBoolean())
                                .setDelayMillis(random.nextInt(1000))
                                .build(),
                        new Profile(Signed.getDefaultInstance(), Card.getDefaultInstance(), 0, member, "", Map.of())))
                .toList();
        return new Roll(Charter.getDefaultInstance(), Heading.getDefaultInstance(), entries);
    }
}

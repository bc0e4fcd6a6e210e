package io.kith.ledger.contributions;

import io.kith.ledger.contributions.Additions.Addition;
import io.kith.ledger.contributions.Additions.Counted;
import io.kith.ledger.crediting.Fingerprint;
import io.kith.ledger.crediting.Flow;
import io.kith.ledger.crediting.Pair;
import io.kith.service.rest.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Contributions")
class ContributionController {
    @Schema(requiredProperties = {"id", "relay", "source", "bytes"})
    record Contribution(
            @Nullable String id,
            @Nullable String relay,
            @Nullable String source,
            @Nullable Long bytes) {}

    @Schema(requiredProperties = {"id", "points"})
    record Grant(@Nullable String id, @Nullable Long points) {}

    private final Additions additions;

    ContributionController(Additions additions) {
        this.additions = additions;
    }

    @PostMapping("/v1/contributions")
    @Operation(summary = "Records relayed bytes, all or none. An id that is repeated within 7 days counts once")
    Counted contribute(@RequestBody List<@Nullable Contribution> contributions) {
        return additions.post(IntStream.range(0, contributions.size())
                .mapToObj(i -> check("[" + i + "]", contributions.get(i)))
                .toList());
    }

    @PostMapping("/v1/accounts/{player}/points")
    @Operation(summary = "Grants points. An id that is repeated for the same player within 7 days counts once")
    Counted grant(@PathVariable String player, @RequestBody Grant grant) {
        String id = Problem.requireId("id", grant.id());
        long points = amount("points", grant.points());
        return additions.post(List.of(
                new Addition(Fingerprint.of("points", player, id), posting -> posting.addPoints(player, points))));
    }

    private static Addition check(String place, @Nullable Contribution given) {
        Contribution contribution = Problem.require(place, given);
        String id = Problem.requireId(place + ".id", contribution.id());
        Pair pair = new Pair(
                Problem.requireId(place + ".relay", contribution.relay()),
                Problem.requireId(place + ".source", contribution.source()));
        if (pair.relay().equals(pair.source())) {
            throw Problem.badRequest("'" + place + "' has the same player as relay and source");
        }
        Flow flow = Flow.attested(amount(place + ".bytes", contribution.bytes()));
        return new Addition(Fingerprint.of("contribution", id), posting -> posting.addFlow(pair, flow));
    }

    private static long amount(String field, @Nullable Long given) {
        long amount = Problem.require(field, given);
        if (amount < 0 || amount > Additions.MOST_IN_ONE) {
            throw Problem.badRequest("'" + field + "' must be from 0 to " + Additions.MOST_IN_ONE);
        }
        return amount;
    }
}

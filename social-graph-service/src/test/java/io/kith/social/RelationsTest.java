package io.kith.social;

import static io.kith.social.Social.REST;
import static io.kith.social.Social.befriend;
import static io.kith.social.Social.block;
import static io.kith.social.Social.closeness;
import static io.kith.social.Social.everyPage;
import static io.kith.social.Social.friendsOf;
import static io.kith.social.Social.importing;
import static io.kith.social.Social.importingStar;
import static io.kith.social.Social.together;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RelationsTest {
    @Test
    void aFriendshipIsMutualAndIdempotent() {
        assertThat(List.of(
                        befriend("ada", "ben").status(), befriend("ben", "ada").status()))
                .containsOnly(204);
        assertThat(friendsOf("ada")).containsExactly("ben");
        assertThat(friendsOf("ben")).containsExactly("ada");

        assertThat(together(2, i -> REST.delete("/v1/players/ben/friends/ada"))).containsOnly(204);
        assertThat(friendsOf("ada")).isEmpty();
        assertThat(friendsOf("ben")).isEmpty();
        assertThat(befriend("ada", "ada").problem(400)).contains("must differ");
    }

    @Test
    void pagesListEveryIdOnceInTheOrderOfCodePoints() {
        List<String> ids = List.of(" x ", "%2F", "'); --", "..", "Zoë", "a/b\\c", "a;b", "zoë", "語", "😀".repeat(128));
        ids.forEach(id -> befriend(id, "polyglot").ok());
        assertThat(everyPage("/v1/players/polyglot/friends?limit=3")).isEqualTo(ids);
    }

    @Test
    void aBlockedPairAreNotFriendsUntilItIsLifted() {
        befriend("cal", "dee").ok();
        assertThat(together(2, i -> block("cal", "dee"))).containsOnly(204);

        assertThat(friendsOf("dee")).isEmpty();
        assertThat(everyPage("/v1/players/cal/blocks?limit=1")).containsExactly("dee");
        assertThat(everyPage("/v1/players/dee/blocks?limit=1")).isEmpty();
        assertThat(befriend("dee", "cal").problem(409)).startsWith("'cal' has blocked 'dee'");
        assertThat(importing("dee,cal\ncal,dee\ncal,eli").body()).isEqualTo("{\"added\":1,\"blocked\":1}");

        REST.delete("/v1/players/cal/blocks/dee").ok();
        assertThat(friendsOf("dee")).isEmpty();
        befriend("dee", "cal").ok();
        assertThat(friendsOf("cal")).containsExactly("dee", "eli");
    }

    @Test
    void racingRequestsFillAListExactlyToItsLimit() {
        importingStar("star", 9_995).ok();

        List<Integer> statuses =
                together(16, i -> i % 2 == 0 ? befriend("star", "fan" + i) : befriend("fan" + i, "star"));

        assertThat(statuses)
                .containsOnly(204, 409)
                .filteredOn(status -> status == 204)
                .hasSize(5);
        assertThat(friendsOf("star")).hasSize(10_000).doesNotHaveDuplicates();
        assertThat(befriend("latecomer", "star").problem(409)).isEqualTo("'star' is at the limit of 10000 friends");
        assertThat(importing("star,latecomer").problem(409)).contains("'star'", "10000");
        befriend("star", "star-0").ok();
    }

    @Test
    void writersOfEveryKindRaceWithoutDeadlockAndKeepListsMutual() {
        List<String> crowd = List.of("gil", "hal", "ida", "jon", "kim");
        List<Integer> statuses = together(60, i -> {
            String one = crowd.get(i % 5);
            String other = crowd.get((i + 1 + i / 5 % 4) % 5);
            return switch (i % 12) {
                case 0 -> importing(one + "," + other);
                case 1 -> REST.delete("/v1/players/" + one);
                case 2 -> block(one, other);
                case 3 -> REST.delete("/v1/players/" + one + "/friends/" + other);
                default -> befriend(one, other);
            };
        });

        assertThat(statuses).isSubsetOf(200, 204, 409);
        for (String player : crowd) {
            List<String> blocked = everyPage("/v1/players/" + player + "/blocks?limit=9");
            assertThat(friendsOf(player))
                    .allMatch(friend -> friendsOf(friend).contains(player) && !blocked.contains(friend));
        }
    }

    @Test
    void erasureRemovesWhatExportShowedAndEveryMentionOfThePlayer() {
        importing("lee,max\nlee,ned\nmax,ned").ok();
        block("lee", "oz").ok();
        block("pam", "lee").ok();
        assertThat(REST.get("/v1/players/lee/export").body())
                .isEqualTo("{\"player\":\"lee\",\"friends\":[\"max\",\"ned\"],\"blocked\":[\"oz\"]}");

        assertThat(together(2, i -> REST.delete("/v1/players/lee"))).containsOnly(204);

        assertThat(REST.get("/v1/players/lee/export").body())
                .isEqualTo("{\"player\":\"lee\",\"friends\":[],\"blocked\":[]}");
        assertThat(friendsOf("max")).containsExactly("ned");
        assertThat(closeness("max", "ned")).isZero();
        assertThat(everyPage("/v1/players/pam/blocks?limit=9")).isEmpty();
    }

    @Test
    void openApiListsTheCalls() {
        assertThat(REST.get("/v3/api-docs").ok().get("paths").propertyNames())
                .contains("/v1/friendships/import", "/v1/players/{player}/closeness/{other}");
    }
}

package io.kith.social;

import io.kith.service.testing.Rest;
import io.kith.service.testing.TestService;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The one running service that this module's tests share, and the calls that they make most. */
final class Social {
    static final TestService SERVICE = TestService.start(SocialGraphApplication.SERVICE, Map.of());
    static final Rest REST = SERVICE.rest();

    private Social() {}

    static Rest.Answer importing(String file) {
        return REST.send("POST", "/v1/friendships/import", "text/csv", HttpRequest.BodyPublishers.ofString(file));
    }

    /** Imports friendships between {@code hub} and that many other players. */
    static Rest.Answer importingStar(String hub, int friends) {
        return importing(IntStream.range(0, friends)
                .mapToObj(i -> hub + "," + hub + "-" + i)
                .collect(Collectors.joining("\n", "player,friend\n", "")));
    }

    static Rest.Answer befriend(String one, String other) {
        return REST.put(Rest.path("/v1/players/%s/friends/%s", one, other));
    }

    static Rest.Answer block(String blocker, String blocked) {
        return REST.put(Rest.path("/v1/players/%s/blocks/%s", blocker, blocked));
    }

    static List<String> friendsOf(String player) {
        return everyPage(Rest.path("/v1/players/%s/friends?limit=1000", player));
    }

    static List<String> everyPage(String path) {
        List<String> ids = new ArrayList<>();
        for (String after = ""; after != null; ) {
            JsonNode page =
                    REST.get(path + (after.isEmpty() ? "" : "&after=" + after)).ok();
            page.get("items").forEach(id -> ids.add(id.asString()));
            after = page.get("next").stringValue();
        }
        return ids;
    }

    static double closeness(String one, String other) {
        return REST.get(Rest.path("/v1/players/%s/closeness/%s", one, other))
                .ok()
                .get("closeness")
                .asDouble();
    }

    /** Makes all the calls at once, and gives their statuses. */
    static List<Integer> together(int count, IntFunction<Rest.Answer> call) {
        List<CompletableFuture<Rest.Answer>> answers = IntStream.range(0, count)
                .mapToObj(i -> CompletableFuture.supplyAsync(() -> call.apply(i), task -> new Thread(task).start()))
                .toList();
        return answers.stream().map(answer -> answer.join().status()).toList();
    }
}

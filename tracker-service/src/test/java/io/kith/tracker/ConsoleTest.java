package io.kith.tracker;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.kith.service.testing.TestService.READ_ONLY_KEY;
import static io.kith.tracker.Trackers.FIRST;
import static io.kith.tracker.Trackers.RECORDS;
import static io.kith.tracker.Trackers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.BoundingBox;
import io.kith.protocol.rpc.AccountTotals;
import io.kith.protocol.rpc.CloseFriend;
import io.kith.protocol.rpc.CloseFriends;
import io.kith.protocol.rpc.Detour;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Traffic;
import io.kith.service.rest.Paging;
import io.kith.service.testing.Rest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** Alice stands amid three others, and reaches Bob directly, Carol through Bob, and the third through a gateway. */
@EnabledIf(value = "io.kith.tracker.Chromium#installed", disabledReason = Chromium.MISSING)
class ConsoleTest {
    /** The first character sorts it before the worlds of other tests. */
    private static final String WORLD = "!<b>a/b</b> #1 100%";

    private static final String ODD = "<img src=x onerror='document.title=1'>/#%41&key=a+b?;";
    private static final String ORIGIN = FIRST.rest().base();
    private static final Map<String, RemoteAgent> AGENTS = new HashMap<>();
    private static final String HAS_COLOUR = """
            (canvas, colour) => {
              const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
              const near = (at) => colour.every((value, channel) => Math.abs(data[at + channel] - value) < 12);
              for (let at = 0; at < data.length; at += 4) if (data[at + 3] > 40 && near(at)) return true;
              return false;
            }""";

    private static Chromium chromium;

    private final List<String> requests = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private Page page;

    @BeforeAll
    static void play() {
        chromium = Chromium.start();
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
        String path = Rest.path("/v1/worlds/%s", WORLD);
        FIRST.rest()
                .put(path, "{\"aoeRadius\": 100, \"addressSharing\": \"anyone\"}")
                .ok();
        join("alice", 0, 0);
        join("bob", -40, 30);
        join("carol", 40, 30);
        join(ODD, 0, -30);
        aliceReports(
                Traffic.newBuilder().setDirectBytes(5000).setRelayedBytes(2500).setGatewayBytes(2500));
    }

    @AfterAll
    static void leave() {
        AGENTS.values().forEach(RemoteAgent::close);
        FIRST.rest().delete(Rest.path("/v1/worlds/%s", WORLD));
        chromium.close();
    }

    @BeforeEach
    void openTab() {
        RECORDS.ledgerDown = false;
        RECORDS.socialGraphDown = false;
        RECORDS.accounts = List.of(account(ODD, 9_000_000, 0.9), account("alice", 1_500_000, 0.25));
        CloseFriend friend =
                CloseFriend.newBuilder().setPlayer(ODD).setCloseness(0.4).build();
        RECORDS.friends =
                Map.of("alice", CloseFriends.newBuilder().addFriends(friend).build());
        page = chromium.browser().newPage();
        page.setViewportSize(1100, 520);
        page.onRequest(request -> requests.add(request.url()));
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
    }

    @AfterEach
    void nothingLeftTheOriginAndNoAddressHeldTheKey() {
        page.close();
        assertThat(requests)
                .isNotEmpty()
                .allSatisfy(url -> assertThat(url).startsWith(ORIGIN + "/").doesNotContain(READ_ONLY_KEY));
        assertThat(faults).isEmpty();
    }

    @Test
    void aWrongKeyIsRefusedAndARightOneLastsUntilItIsForgotten() {
        page.navigate(ORIGIN + "/console");
        signIn("not-the-key-of-this-tracker");
        assertThat(page.locator("[role=alert]")).containsText("not one of this tracker’s keys");

        signIn(READ_ONLY_KEY);
        assertThat(page.locator("h1")).hasText("Worlds");
        page.reload();
        assertThat(page.locator("a.card").first()).containsText(WORLD + "4 players75.0%");

        page.getByText("Forget the key").click();
        assertThat(page.getByLabel("API key")).isVisible();
        assertThat(page.evaluate("sessionStorage.length + localStorage.length")).isEqualTo(0);
    }

    @Test
    void groupChannelsAreNamedAndAnObserverIsMarked() {
        String world = Trackers.socialWorld();
        String ticket = FIRST.rest()
                .post(
                        "/v1/worlds/" + world + "/tickets",
                        "{\"player\": \"eye\", \"role\": \"observer\", \"radius\": 500}")
                .ok()
                .get("ticket")
                .asString();
        try (RemoteAgent eye = RemoteAgent.offer(FIRST, ticket)) {
            eventually(() -> assertThat(eye.member()).isNotZero());
            open("world=" + world);
            assertThat(page.locator(".rows .badge")).hasText("observer");
            page.locator(".rows a").click();
            assertThat(section("Paths")).containsText("hidden observer of everything within 500 units");

            String before = new Paging(null, 1)
                    .page(List.of(world.substring(0, 35), world), id -> id)
                    .next();
            page.navigate(ORIGIN + "/console/#after=" + before);
            assertThat(page.locator("a.card").first()).containsText("Channel partygroups party:…");
        } finally {
            FIRST.rest().delete("/v1/worlds/" + world);
        }
    }

    @Test
    void theMapDrawsEachPathAndAClickAfterPanAndZoomOpensThePlayer() {
        open(Rest.path("world=%s", WORLD));
        assertThat(page.url()).doesNotContain(READ_ONLY_KEY);
        assertThat(section("Saving so far"))
                .containsText(Pattern.compile("75.0%.*Direct5 kBRelayed2.5 kBGateway2.5 kB"));
        eventually(() -> assertThat(AGENTS.get("alice").watched).isTrue());
        aliceReports(Traffic.newBuilder()
                .addDetours(Detour.newBuilder()
                        .setRelay(AGENTS.get("bob").member())
                        .addReceivers(AGENTS.get("carol").member()))
                .addDetours(Detour.newBuilder().addReceivers(AGENTS.get(ODD).member())));
        Locator canvas = page.locator("canvas");
        List<Integer> vermilion = List.of(0xe8, 0x64, 0x2c);
        for (List<Integer> colour : List.of(List.of(0x56, 0xb4, 0xe9), List.of(0xf0, 0xdc, 0x5a), vermilion)) {
            eventually(() -> assertThat(canvas.evaluate(HAS_COLOUR, colour))
                    .as("%s", colour)
                    .isEqualTo(true));
        }
        page.locator(".legend").getByText("Gateway").click();
        eventually(() -> assertThat(canvas.evaluate(HAS_COLOUR, vermilion)).isEqualTo(false));

        // Alice is in the middle. Dragged 60 pixels and zoomed by 1.5 about the middle, she is 90 from it.
        BoundingBox box = canvas.boundingBox();
        double x = box.x + box.width / 2;
        double y = box.y + box.height / 2;
        page.mouse().move(x, y);
        page.mouse().down();
        page.mouse().move(x + 60, y);
        page.mouse().up();
        page.getByLabel("Zoom in").click();
        page.mouse().click(x + 90, y);

        assertThat(page.locator("h1 .id")).hasText("alice");
        assertThat(page.locator(".delivery"))
                .hasText(new String[] {"Direct1bob", "Relayedbybob1carol", "Gateway1" + ODD});
        assertThat(section("Contribution")).containsText(Pattern.compile("0.25SCR.*Relayed for others1.5 MB"));
        assertThat(section("Closest friends")).containsText(ODD + "0.40");
    }

    @Test
    void anIdThatLooksLikeMarkupIsTextAndItsLinksWork() {
        open("page=leaderboard");
        assertThat(page.locator("tbody .id")).hasText(new String[] {ODD, "alice"});

        page.getByText(ODD).click();
        assertThat(page.locator("h1")).hasText(ODD);
        assertThat(section("Contribution")).containsText("0.90SCR");
        assertThat(section("Closest friends")).containsText("No friends are recorded");

        section("Paths").getByText(WORLD).click();
        assertThat(page.locator("nav .id")).hasText(WORLD);
        assertThat(section("Paths")).containsText("Position0 · -30 · 0");
        assertThat(page.locator("h1 .id")).hasText(ODD);
        assertThat(page.locator("main img, b")).hasCount(0);
        assertThat(page).hasTitle("Kith console");
    }

    @Test
    void anOutageIsNamedWhileTheRestGoesOnAndThePageRecovers() {
        RECORDS.ledgerDown = true;
        RECORDS.socialGraphDown = true;
        open(Rest.path("world=%s&player=alice", WORLD));
        assertThat(section("Contribution")).containsText("The ledger is not answering");
        assertThat(section("Closest friends")).containsText("The social graph is not answering");
        assertThat(section("Paths")).containsText("carol");

        RECORDS.ledgerDown = false;
        RECORDS.socialGraphDown = false;
        assertThat(section("Contribution")).containsText("0.25SCR");
        assertThat(section("Closest friends")).containsText(ODD);

        page.context().setOffline(true);
        assertThat(page.locator(".map .notice")).containsText("The tracker is not answering. This is as of");
        assertThat(section("Saving so far")).containsText("75.0%");
        page.context().setOffline(false);
        assertThat(page.locator(".map .notice")).isHidden();
    }

    @Test
    void whatIsEmptyOrMissingSaysSo() {
        RECORDS.accounts = List.of();
        open("page=leaderboard");
        assertThat(page.locator("main")).containsText("Nobody has relayed yet");

        open("world=" + Trackers.world("nobody") + "&player=alice");
        assertThat(page.locator(".map")).containsText("Nobody is here");
        assertThat(section("Paths")).containsText("Not in this world now");

        open("world=nowhere");
        assertThat(page.locator(".map .notice")).containsText("There is no world 'nowhere'");
    }

    private void open(String route) {
        page.navigate(ORIGIN + "/console/#" + route + "&key=" + READ_ONLY_KEY);
    }

    private void signIn(String key) {
        page.getByLabel("API key").fill(key);
        page.keyboard().press("Enter");
    }

    private Locator section(String title) {
        return page.locator("section:has(> h2:text-is('" + title + "'))");
    }

    private static void join(String player, double x, double y) {
        AGENTS.put(player, RemoteAgent.join(FIRST, WORLD, player).at(x, y));
    }

    private static void aliceReports(Traffic.Builder traffic) {
        AGENTS.get("alice").say(FromAgent.newBuilder().setTraffic(traffic));
    }

    private static AccountTotals account(String player, long givenBytes, double scr) {
        return AccountTotals.newBuilder()
                .setPlayer(player)
                .setGivenBytes(givenBytes)
                .setScr(scr)
                .build();
    }
}

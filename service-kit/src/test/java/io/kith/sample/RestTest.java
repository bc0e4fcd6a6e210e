package io.kith.sample;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.rpc.TokenClaims;
import io.kith.service.testing.Rest;
import io.kith.service.testing.TestService;
import java.net.http.HttpRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RestTest {
    private final Rest rest = Sample.SERVICE.rest();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/actuator/health",
                "/actuator/health/readiness",
                "/actuator/health/liveness",
                "/actuator/prometheus",
                "/v3/api-docs",
                "/console/index.html"
            })
    void someThingsCanBeReadWithoutAKey(String path) {
        assertThat(rest.withKey(null).get(path).status()).isEqualTo(200);
    }

    @Test
    void everythingElseNeedsAnApiKey() {
        String ticket = TestService.NOTARY.ticket(
                TicketClaims.newBuilder().setExpiresAtMillis(Long.MAX_VALUE / 2).build());
        String token = TestService.NOTARY.token(
                TokenClaims.newBuilder().setExpiresAtMillis(Long.MAX_VALUE / 2).build());
        for (String other : List.of(ticket, token, TestService.NOTARY.serviceCredential(), TestService.API_KEY + "x")) {
            assertThat(rest.withKey(other).get("/v1/letters").problem(401))
                    .contains("not one of")
                    .doesNotContain(other);
        }
        assertThat(rest.withKey(null).get("/anything").problem(401)).contains("Authorization: Bearer");
        assertThat(rest.withKey(null).post("/actuator/health", "{}").headers().firstValue("WWW-Authenticate"))
                .contains("Bearer");
        assertThat(rest.withKey(null).get("/console/../v1/letters").status()).isIn(401, 404);
    }

    @Test
    void aReadOnlyKeyAllowsOnlyGet() {
        Rest dashboard = rest.withKey(TestService.READ_ONLY_KEY);
        assertThat(dashboard.get("/v1/letters").status()).isEqualTo(200);
        assertThat(dashboard.post("/v1/things", "{}").problem(403)).contains("read-only");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a/b",
                "/",
                "a\\b",
                "100%",
                "%2F",
                "a;b=c",
                ".",
                "..",
                "../../../../..",
                "a.json",
                " a b ",
                "a+b",
                "?#",
                "{x}",
                "語😀"
            })
    void anyIdSurvivesAPath(String id) {
        JsonNode ids = rest.get(Rest.path("/v1/things/%s/parts/%s", id, id)).ok();
        assertThat(ids.values()).extracting(JsonNode::asString).containsExactly(id, id);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /v1/things/a%0Ab/parts/c  | 400 | 'thing' holds a control character
            /v1/things/a;b/parts/c    | 400 | Write ';' in a path as %3B
            /v1/things/%FF/parts/c    | 400 | UTF-8
            /v1/things/%00/parts/c    | 400 | percent-encoded
            /v1/letters?limit=0       | 400 | 'limit' must be from 1 to 1000
            /v1/letters?limit=1001    | 400 | 'limit' must be from 1 to 1000
            /v1/letters?limit=many    | 400 | 'limit' cannot be 'many'
            /v1/letters?after=alice   | 400 | 'after' must be the 'next'
            /v1/letters?after=AA      | 400 | 'after' must be the 'next'
            /v1/letters?after=%FF     | 400 | UTF-8
            /v1/nothing               | 404 | no such path
            /v1/things                | 405 | GET is not allowed here; use POST
            /v1/fault                 | 500 | its log has the cause
            """)
    void aFailedGetNamesItsCause(String path, int status, String cause) {
        assertThat(rest.get(path).problem(status)).contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"parts": [{"nmae": "a"}]}      | 'parts[0].nmae' is not a known field; the fields are bytes, colour, name, radius
            {"parts": [{"name": 7}]}        | 'parts[0].name' must be a string
            {"parts": [{"bytes": 1.5}]}     | 'parts[0].bytes' must be a whole number
            {"parts": [{"bytes": "1"}]}     | 'parts[0].bytes' must be a whole number
            {"parts": [{"bytes": 99999999999999999999}]} | 'parts[0].bytes' is out of range
            {"parts": [{"radius": true}]}   | 'parts[0].radius' must be a number
            {"parts": [{"colour": "pink"}]} | 'parts[0].colour' must be one of ["red","blue"]
            {"parts": [{"colour": 0}]}      | 'parts[0].colour' must be one of
            {"parts": {}}                   | 'parts' must be an array
            []                              | The body must be an object
            {} {}                           | The body holds more than one JSON value
            {"parts": [], "parts": []}      | The body is not valid JSON at line 1
            {"parts": [                     | The body is not valid JSON at line 1
            null                            | The request needs a JSON body
            ``                              | The request needs a JSON body
            """)
    void aBadBodyNamesItsField(String body, String cause) {
        assertThat(rest.post("/v1/things", body).problem(400))
                .startsWith(cause)
                .doesNotContain("`", "java.", "io.kith");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/plain", "application/x-www-form-urlencoded", "multipart/form-data"})
    void aWrongContentTypeIsNamed(String type) {
        assertThat(rest.send("POST", "/v1/things", type, HttpRequest.BodyPublishers.ofString("{}"))
                        .problem(415))
                .startsWith("Content-Type must be application/json, and is " + type);
    }

    @Test
    void jsonMayBeFourMebibytesWhetherOrNotItsLengthIsDeclared() {
        String largest = "{}" + " ".repeat(4 * 1024 * 1024 - 2);
        HttpRequest.BodyPublisher chunked =
                HttpRequest.BodyPublishers.fromPublisher(HttpRequest.BodyPublishers.ofString(largest + " "));
        assertThat(rest.post("/v1/things", largest).status()).isEqualTo(200);
        assertThat(rest.post("/v1/things", largest + " ").problem(413)).contains("4 MiB");
        assertThat(rest.send("POST", "/v1/things", "application/json", chunked).problem(413))
                .contains("4 MiB");
    }

    @Test
    void theLastPageHasNoNext() {
        JsonNode first = rest.get("/v1/letters?limit=2").ok();
        assertThat(first.get("items").toString()).isEqualTo("[\"a\",\"b\"]");
        assertThat(rest.get("/v1/letters?limit=2&after=" + first.get("next").asString())
                        .body())
                .isEqualTo("{\"items\":[\"c\",\"d\"],\"next\":null}");
    }
}

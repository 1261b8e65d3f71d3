package io.rouse.itests.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** The feature rouse-web, on one node. */
class WebIT {
    private static KarafNode node;
    private static Http http;
    private static String nodeBeforeInstall;

    @BeforeAll
    static void start() {
        node = KarafNode.unpack().start();
        nodeBeforeInstall = node.json("workflow:nodes --json").at("/0/id").asString();
        node.ok("feature:install rouse-examples rouse-web");
        http = new Http(node);
        await().until(() -> http.get("workflows").text().contains("order")
                && http.get("workflows").text().contains("reminder"));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static Http.Answer order(String id) {
        return http.expect(201, "POST instances", "{'workflow':'order','id':'" + id + "'}");
    }

    private static Http.Answer remind(String id) {
        return http.expect(
                201,
                "POST instances?wait=30s",
                "{'workflow':'reminder','id':'" + id + "','input':{'after':'PT0.3S','text':'tea'}}");
    }

    @Nested
    class Api {
        @Test
        void installingItRestartedNothing() {
            assertThat(http.get("nodes").at("/items/0/id")).isEqualTo(nodeBeforeInstall);
        }

        @Test
        void everyOperationAnswersAsTheDocumentSays() throws SQLException {
            Http fresh = new Http(node);
            new ApiTour(node, fresh).walk();

            assertThat(fresh.succeeded()).containsExactlyInAnyOrderElementsOf(fresh.operationIds());
        }

        @Test
        void moreCallersCanWaitThanTheServerHasThreads() {
            order("awaited");
            String login = Http.basic("operator", node.password());
            List<CompletableFuture<Http.Answer>> waits = Stream.generate(
                            () -> http.sendLater("GET instances/awaited?wait=2m", "", "Authorization", login))
                    .limit(300)
                    .toList();
            // With a thread each, the others would have left none for this call, or for the signal.
            assertThat(http.get("instances/awaited?wait=1s").at("/status")).isEqualTo("waiting");
            assertThat(waits).noneMatch(CompletableFuture::isDone);
            http.expect(200, "POST instances/awaited/signals", "{'name':'approve'}");

            assertThat(waits)
                    .allSatisfy(wait -> assertThat(wait.join().at("/status")).isEqualTo("completed"));
        }

        @Test
        void startsAndSignalsAreSafeToRepeatAndPayloadsKeepTheirDigits() {
            order("twice");
            assertThat(http.expect(200, "POST instances", "{'workflow':'order','id':'twice'}")
                            .at("/created"))
                    .isEqualTo("false");
            String signal = "{'name':'approve','payload':12345678901234567890.10,'key':'k'}";
            assertThat(http.expect(200, "POST instances/twice/signals", signal).at("/repeated"))
                    .isEqualTo("false");
            assertThat(http.expect(200, "POST instances/twice/signals", signal).at("/repeated"))
                    .isEqualTo("true");

            assertThat(http.get("instances/twice?wait=30s").at("/status")).isEqualTo("completed");
            assertThat(http.get("instances/twice/history").text()).contains(":12345678901234567890.10,");
        }

        @ParameterizedTest
        @ValueSource(
                strings = {"a/b", "/", "../../../../../../x", ".", "..", "-", "50%2F%", "a+b c;d?e#f&g", "b\\c", "é☕😀"
                })
        void anyPrintableIdWorksInAUrl(String id) {
            String location = order(id.replace("\\", "\\\\"))
                    .headers()
                    .firstValue("Location")
                    .orElseThrow();

            assertThat(http.get(location).at("/id")).isEqualTo(id);
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                400 | POST instances           | {'workflow':'order','id':'bad','imput':1}        | imput
                400 | POST instances           | {'workflow':'order','id':'bad'                   | not valid JSON
                400 | POST instances           | {'workflow':'order','id':'bad'} {}               | goes on
                400 | POST instances           | {'id':'bad'}                                     | workflow
                400 | POST instances           | {'workflow':'order','id':'bad','version':1.5}    | version
                400 | POST instances           | {'workflow':'order','id':'bad','signal':{}}      | signal.name
                400 | POST instances?wait=soon | {'workflow':'order','id':'bad'}                  | soon
                404 | POST instances           | {'workflow':'ordre','id':'bad'}                  | ordre
                400 | GET instances?staus=x    | ``                                               | staus
                400 | GET instances?status=x   | ``                                               | status
                400 | GET instances?limit=0    | ``                                               | limit
                400 | POST jobs                | {'command':'terminate'}                          | needs a filter
                400 | POST migrate             | {'version':1}                                    | needs a filter
                404 | POST instances/bad/cancel | ``                                              | bad
                """)
        void badInputIsRefusedByNameAndStoresNothing(int status, String line, String body, String cause) {
            assertThat(http.expect(status, line, body).at("/detail")).contains(cause);
            http.expect(404, "GET instances/bad", "");
        }

        @Test
        void anOversizedBodyIsRefused() {
            assertThat(http.expect(413, "POST session", " ".repeat(9000)).at("/detail"))
                    .contains("limit");
        }

        @ParameterizedTest
        @CsvSource({"POST /api/v1/instances, 401", "GET /style/parts.css, 200"})
        void aReplyThatComesBeforeTheBodySaysThatTheConnectionEnds(String request, int status) throws IOException {
            try (Socket socket = announceBody(request)) {
                assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                        .startsWith("HTTP/1.1 " + status)
                        .contains("Connection: close");
            }
        }

        @Test
        void aBodyThatWasReadLeavesTheConnectionOpen() {
            assertThat(List.of(order("kept-open"), http.expect(400, "POST session", "{'nothing':1}")))
                    .allSatisfy(answer ->
                            assertThat(answer.headers().allValues("Connection")).isEmpty());
        }

        @Test
        void unknownCallersWhoHoldBackTheirBodiesKeepNobodyWaiting() throws IOException {
            List<Socket> stalled = new ArrayList<>();
            try {
                // More than the server has threads.
                while (stalled.size() < 400) {
                    stalled.add(announceBody(stalled.size() % 2 == 0 ? "GET /health/live" : "POST /api/v1/session"));
                }

                assertThat(http.sendLater("GET /health/ready", "").thenApply(Http.Answer::status))
                        .succeedsWithin(KarafNode.PATIENCE)
                        .isEqualTo(200);
                http.get("stores");

                Socket first = stalled.getFirst();
                first.getOutputStream().write("{}".getBytes(UTF_8));
                assertThat(first.getInputStream().readNBytes(12))
                        .asString(UTF_8)
                        .isEqualTo("HTTP/1.1 200");
            } finally {
                for (Socket socket : stalled) {
                    socket.close();
                }
            }
        }

        @Test
        void aBodyInChunksHasTheSameLimit() throws IOException {
            String chunk = "1000\r\n" + " ".repeat(0x1000) + "\r\n";
            try (Socket socket = open("POST /api/v1/session", "Transfer-Encoding: chunked")) {
                socket.getOutputStream().write(chunk.repeat(3).getBytes(UTF_8));

                assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                        .startsWith("HTTP/1.1 413")
                        .contains("Connection: close");
            }
        }

        private static Socket announceBody(String request) throws IOException {
            return open(request, "Content-Length: 2");
        }

        private static Socket open(String request, String header) throws IOException {
            Socket socket = new Socket(InetAddress.getLoopbackAddress(), node.httpPort());
            String head = request + " HTTP/1.1\r\nHost: localhost\r\n" + header + "\r\n\r\n";
            socket.getOutputStream().write(head.getBytes(UTF_8));
            return socket;
        }

        @Test
        void pagesCommandsAndJobs() {
            List.of("p-1", "p-2", "p-3").forEach(WebIT::order);
            String next =
                    URLEncoder.encode(http.get("instances?prefix=p-&limit=2").at("/next"), UTF_8);
            assertThat(http.get("instances?prefix=p-&limit=2&cursor=" + next)
                            .json()
                            .get("items"))
                    .hasSize(1);

            assertThat(http.expect(200, "POST instances/p-1/suspend", "{'reason':'why'}")
                            .at("/status"))
                    .isEqualTo("suspended");
            http.expect(409, "DELETE instances/p-1", "");
            http.expect(200, "DELETE instances/p-1?force", "");
            assertThat(http.expect(200, "POST jobs/preview?prefix=p-", "{'command':'terminate'}")
                            .at("/total"))
                    .isEqualTo("2");
            String job = http.expect(201, "POST jobs?prefix=p-", "{'command':'terminate'}")
                    .at("/id");
            await().until(() -> http.get("jobs/" + job).at("/done").equals("2"));
            assertThat(http.expect(200, "POST export?prefix=p-", "").text()).contains("p-2", "p-3");
        }

        @Test
        void aDeletedScheduleIsGone() {
            http.expect(201, "POST schedules", "{'name':'yearly','workflow':'order','cron':'0 0 29 2 *'}");
            http.expect(204, "DELETE schedules/yearly", "");
            http.expect(404, "GET schedules/yearly", "");
        }
    }

    @Nested
    class Logins {
        @Test
        void aTokenWorksUntilItIsRevoked() {
            String secret = node.ok("workflow:token-create --role user shop");
            Supplier<Http.Answer> call =
                    () -> http.send("GET /api/v1/session", "", "Authorization", "Bearer " + secret);
            assertThat(call.get().at("/user")).isEqualTo("token:shop");
            assertThat(node.ok("workflow:tokens") + node.log()).contains("shop").doesNotContain(secret);

            node.ok("workflow:token-revoke shop");
            assertThat(call.get().status()).isEqualTo(401);
        }

        @Test
        void anExpiredTokenEndsItsSessionToo() {
            String secret = node.ok("workflow:token-create --role observer --expires 3s brief");
            String cookie = http.expect(200, "POST session", "{'password':'" + secret + "'}")
                    .headers()
                    .firstValue("Set-Cookie")
                    .orElseThrow()
                    .replaceFirst(";.*", "");

            await().until(() -> http.send("GET counts", "", "Cookie", cookie).status() == 401);
            assertThat(http.send("GET counts", "", "Authorization", "Bearer " + secret)
                            .at("/detail"))
                    .contains("expired");
        }

        @Test
        void guessingIsSlowed() {
            assertThat(IntStream.range(0, 9)
                            .mapToObj(i -> http.send("GET /metrics", "", "Authorization", Http.basic("eve", "p" + i))
                                    .status()))
                    .startsWith(401)
                    .contains(429);
        }

        @Test
        void aSessionChangesNothingWithoutItsTokenOrFromAnotherSite() {
            Http.Answer login =
                    http.expect(200, "POST session", "{'user':'operator','password':'" + node.password() + "'}");
            String cookie =
                    login.headers().firstValue("Set-Cookie").orElseThrow().replaceFirst(";.*", "");
            String csrf = login.at("/csrf");
            String logOut = "DELETE /api/v1/session";

            assertThat(http.send(logOut, "", "Cookie", cookie).status()).isEqualTo(403);
            assertThat(http.send(logOut, "", "Cookie", cookie, "X-CSRF-Token", csrf, "Origin", "null")
                            .status())
                    .isEqualTo(403);
            assertThat(http.send(logOut, "", "Cookie", cookie, "X-CSRF-Token", csrf)
                            .status())
                    .isEqualTo(204);
            assertThat(http.send("GET /api/v1/session", "", "Cookie", cookie).status())
                    .isEqualTo(401);
        }
    }

    @Nested
    class Metrics {
        @Test
        void countWhatHappensAndFeedAlertsThatLinkToRemedies() throws IOException {
            assertThat(remind("measured").at("/instance/result")).isEqualTo("tea");
            Path rules = node.home().resolve("prometheus/alerts.yml");
            await().atMost(15, SECONDS)
                    .untilAsserted(() -> assertThat(http.get("/metrics").text())
                            .contains("rouse_starts_total{workflow=\"reminder\"} 1.0")
                            .contains("rouse_completions_total{status=\"completed\",workflow=\"reminder\"} 1.0")
                            .contains("rouse_timer_lateness_seconds_count 1\n", "rouse_store_up{store=\"default\"} 1.0")
                            .containsPattern("rouse_commit_batch_size_count [1-9]")
                            .contains(found("(rouse_\\w+)", Files.readString(rules))));

            assertThat(Programs.run(Build.tool("promtool").toString(), "check", "rules", rules.toString())
                            .checkedOutput())
                    .contains("SUCCESS");
            assertThat(Files.readString(Build.root().resolve("docs/troubleshooting.md"))
                            .lines()
                            .map(line -> line.replace("## ", "")))
                    .containsAll(found("troubleshooting.md#(.+)", Files.readString(rules)));
        }

        private List<String> found(String pattern, String text) {
            return Pattern.compile(pattern)
                    .matcher(text)
                    .results()
                    .map(match -> match.group(1))
                    .toList();
        }
    }

    @Nested
    class Console {
        @Test
        void anOperatorStartsFindsSignalsAndControlsInstances() {
            String markup = "<img src=x onerror=alert(1)>/..";
            order(markup);
            try (Browser browser = new Browser()) {
                browser.open(http.address());
                browser.type("[name=user]", "operator");
                browser.type("[name=password]", node.password(), Keys.ENTER);
                browser.sees("main", "Newest instances", markup);
                assertThat(browser.complaints()).allMatch(line -> line.contains("401"));

                browser.click("Start a workflow");
                browser.type("dialog [name=workflow]", "order");
                browser.type(
                        "dialog [name=input]",
                        "{\"customer\": \"Ada\", \"items\": [\"teapot\", \"cups\"], \"cents\": 4200");
                browser.type("dialog [name=id]", "order-1042", Keys.ENTER);
                browser.sees("dialog", "The input is not JSON");
                browser.type("dialog [name=input]", "}");
                browser.click("Start");
                browser.sees(".timeline", "step charge");
                browser.click("Signal");
                browser.type("dialog [name=name]", "approve", Keys.ENTER);
                browser.sees(".timeline", "waited for approve", "step ship", "ended completed");
                browser.evaluate("document.querySelector('.toast')?.remove()");
                browser.photograph("instance");
                browser.click("Audit trail");
                browser.sees("tbody", "signal approve", "via console");

                http.expect(
                        201, "POST instances?wait=30s", "{'workflow':'order','id':'dear','input':{'cents':2000000}}");
                browser.open(http.address() + "/#/instance?id=dear");
                browser.sees(".timeline", "step failed charge", "over the card's limit", "ended failed");
                browser.photograph("failed");

                browser.click("Nodes");
                browser.click("Drain");
                browser.sees("dialog", "hands its work over");
                browser.click("Drain");
                browser.sees("tbody", "draining");
                browser.click("Undrain");
                browser.sees("tbody", "live");

                browser.click("Instances");
                browser.sees("main", "order-1042");
                browser.type("[name=prefix]", "<img", Keys.ENTER);
                browser.sees("main", "1 matching", markup);
                assertThat(browser.evaluate("location.hash")).isEqualTo("#/instances?prefix=%3Cimg");
                browser.type("td input", Keys.SPACE);
                browser.click("Suspend");
                browser.type("dialog [name=reason]", "<b>audit</b>", Keys.ENTER);
                browser.sees("tbody", "suspended");
                browser.photograph("instances");

                Map.of(
                                "Commands",
                                "carried out",
                                "Schedules",
                                "no schedule",
                                "Stores",
                                "sqlite",
                                "Nodes",
                                "this node",
                                "Plug-ins",
                                "transport",
                                "Audit",
                                "<b>audit</b>")
                        .forEach((page, text) -> {
                            browser.click(page);
                            browser.sees("main", text);
                            browser.photograph(page.toLowerCase(Locale.ROOT));
                        });
                browser.click("Theme");
                browser.click("Overview");
                browser.sees("main", "Last ", "order-1042");
                browser.photograph("overview");
                browser.resize(400, 1000);
                Map.of("overview", "order-1042", "instances", "order-1042", "instance?id=order-1042", "step ship")
                        .forEach((page, text) -> {
                            browser.open(http.address() + "/#/" + page);
                            browser.sees("main", text);
                            browser.photograph("narrow-" + page.replaceFirst("\\?.*", ""));
                            assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                                    .as(page)
                                    .isEqualTo(true);
                        });
                browser.resize(1360, 1000);
                aCommandToAllMatchesSparesWhatIsStartedWhileItAsks(browser);
                assertThat(browser.complaints()).isEmpty();

                browser.open(http.address() + "/#/instance?id=absent");
                browser.sees("[role=alert]", "absent");
                browser.click("Log out");
                browser.sees("main", "Log in");
                anObserverOfOneWorkflowIsOfferedOnlyWhatIsAllowed(browser);
            }
        }

        private void aCommandToAllMatchesSparesWhatIsStartedWhileItAsks(Browser browser) {
            order("asked-before");
            browser.open(http.address() + "/#/instances?prefix=asked-");
            browser.sees("main", "1 matching", "asked-before");
            browser.click("Terminate");
            browser.sees("dialog", "all 1 matching");
            order("asked-after");
            browser.click("Terminate");

            assertThat(http.get("instances/asked-before?wait=30s").at("/status"))
                    .isEqualTo("terminated");
            await().until(() -> http.get("jobs").at("/items/0/state"), "finished"::equals);
            assertThat(http.get("instances/asked-after").at("/status")).isNotEqualTo("terminated");
        }

        private void anObserverOfOneWorkflowIsOfferedOnlyWhatIsAllowed(Browser browser) {
            browser.open(http.address() + "/#/");
            browser.complaints();
            browser.type(
                    "[name=password]",
                    node.ok("workflow:token-create --role observer --workflow order eye"),
                    Keys.ENTER);
            browser.sees("main", "Newest instances", "order-1042");
            browser.photograph("observer");
            browser.click("order-1042");
            browser.sees("main", "step ship", "Hidden");

            assertThat(browser.evaluate("document.body.innerText").toString())
                    .doesNotContain("teapot", "Delete", "Start a workflow", "Nodes");
            assertThat(browser.complaints()).isEmpty();
        }
    }
}

package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.Certificates;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Ports;
import io.rouse.itests.support.Postgres;
import io.rouse.itests.support.Unchecked;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Roles, secrets and the audit trail, through each interface of one node. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SecurityIT {
    private static final List<String> LEVELS =
            List.of("anyone", "login", "observer", "user", "operator", "administrator");

    /** Each operation, and the least that it needs. What would spoil the next walk names something that is absent. */
    private static final List<Row> TABLE = """
            anyone        | GET /health/live
            anyone        | GET /health/ready
            anyone        | POST session | {}
            login         | GET session
            login         | GET openapi.json
            observer      | GET instances
            observer      | GET counts
            observer      | GET instances/tea
            observer      | GET instances/tea/history
            observer      | GET commands
            observer      | GET jobs
            observer      | GET jobs/absent
            observer      | GET schedules
            observer      | GET schedules/absent
            observer      | GET workflows
            observer      | GET versions
            observer      | GET stores
            observer      | GET nodes
            observer      | GET hosts
            observer      | GET plugins
            observer      | GET applications
            observer      | GET doctor
            observer      | GET audit
            observer      | GET trend
            observer      | GET /metrics
            user          | POST instances | {'workflow':'reminder','input':{'after':'PT0S','text':'x'}}
            user          | POST instances/tea/signals | {'name':'nudge'}
            user          | POST signals | {'workflow':'reminder','attribute':'a','value':'b','name':'nudge'}
            operator      | POST instances/absent/suspend
            operator      | POST instances/tea/resume
            operator      | POST instances/absent/cancel
            operator      | POST instances/absent/terminate
            operator      | DELETE instances/absent
            operator      | POST instances/absent/retry
            operator      | POST commands | {'command':'resume','ids':['tea']}
            operator      | POST commands/absent/retry
            operator      | DELETE commands/absent
            operator      | POST jobs?id=absent | {'command':'resume'}
            operator      | POST jobs/preview?all | {'command':'resume'}
            operator      | POST jobs/absent/stop
            operator      | POST purge | {'olderThan':'30d'}
            operator      | POST purge/preview | {'olderThan':'30d'}
            operator      | POST verify?id=tea
            operator      | POST schedules/absent/pause
            operator      | POST schedules/absent/resume
            operator      | POST schedules/absent/trigger
            administrator | POST schedules | {'name':'s','workflow':'order','cron':'0 0 29 2 *'}
            administrator | DELETE schedules/s
            administrator | PUT workflows/order/pin | {'version':1}
            administrator | DELETE workflows/order/pin
            administrator | POST migrate?id=absent | {'version':1}
            administrator | POST export?id=tea
            administrator | POST import
            administrator | POST stores/absent/forget
            administrator | POST node/drain
            administrator | POST node/undrain
            administrator | POST applications/absent/disable
            administrator | POST applications/absent/enable
            administrator | POST applications/absent/recycle
            login         | DELETE session
            """.lines().map(Row::of).toList();

    private static final String PASSWORD = "pässword: of ";

    @TempDir
    static Path folder;

    private static KarafNode node;
    private static Http http;
    private static Certificates certificates;
    private static int httpsPort;

    private record Row(String least, String request, String body) {
        static Row of(String line) {
            String[] cells = line.split(" +\\| ", -1);
            return new Row(cells[0], cells[1], cells.length > 2 ? cells[2].replace('\'', '"') : "");
        }
    }

    @BeforeAll
    static void boot() throws IOException {
        certificates = Certificates.in(folder.resolve("tls")).issue("server");
        httpsPort = Ports.free();
        // Passwords are hashed several times as fast with the optimizing compiler.
        node = KarafNode.asShipped()
                .env("NODE_PASSWORD", "node-secret")
                .writeConfig("io.rouse.cfg", "audit.log = true\n")
                .writeConfig("web.password", Certificates.PASSWORD);
        append("org.apache.felix.http.cfg", """
                org.apache.felix.https.enable = true
                org.osgi.service.http.port.secure = %d
                org.apache.felix.https.keystore = %s
                org.apache.felix.https.keystore.password = $[secret:web.password]
                """.formatted(httpsPort, certificates.file("server.p12")));
        node.start();
        node.ok("feature:install rouse-web rouse-examples");
        http = new Http(node);
        node.awaitSuccess("workflow:start --id tea reminder '{\"after\":\"PT1H\",\"text\":\"oolong\"}'");
    }

    @AfterAll
    static void shutDown() {
        node.close();
    }

    @Test
    void theTableNamesEveryOperation() {
        assertThat(TABLE.stream().map(row -> http.operationId(row.request())).toList())
                .containsExactlyInAnyOrderElementsOf(http.operationIds());
    }

    @Test
    void withNoRoleOrNoLoginNothingIsShownOrDone() {
        String[] roleless = bearer(node.ok("workflow:token-create --role observer former"));
        node.ok("workflow:revoke token:former");

        walk("anyone", 401);
        walk("login", 403, roleless);
    }

    // Last, since it nearly uses up the refusals that the trail takes in ten minutes.
    @Order(Order.DEFAULT + 1)
    @Test
    void eachRoleMayDoJustWhatTheTableSaysThroughEachInterface() throws IOException {
        for (String role : LEVELS.subList(LEVELS.indexOf("observer"), LEVELS.size())) {
            String name = "the-" + role;
            Path file = Files.writeString(folder.resolve(name), PASSWORD + name + "\r\n");
            node.ok("workflow:user-create --role " + role + " --password-file " + file + " " + name);
            append("users.properties", "karaf-" + role + " = realm-secret,rouse-" + role + "\n");
            List<String[]> logins = List.of(
                    basic(name, PASSWORD + name),
                    basic("karaf-" + role, "realm-secret"),
                    bearer(node.ok("workflow:token-create --role " + role + " " + name)),
                    session(name, PASSWORD + name));

            for (String[] login : logins) {
                assertThat(http.send("GET instances/tea/history", "", login)
                                .text()
                                .contains("oolong"))
                        .isEqualTo(role.equals("administrator"));
                walk(role, 403, login);
            }
            Map.of(name, PASSWORD + name, "karaf-" + role, "realm-secret")
                    .forEach((user, password) -> assertThatThrownBy(() -> node.runAs(user, password, "workflow:list"))
                            .hasMessageContaining("authentication"));
        }

        assertThat(node.ok("workflow:audit --json --by the-observer")).contains("\"refused\"", "\"http\"");
        assertThat(node.ok("workflow:audit --json --by the-operator --id tea"))
                .contains("\"resume\"", "\"console\"", "\"http\"");
        await().untilAsserted(() -> assertThat(node.home().resolve("data/log/audit.log"))
                .content()
                .contains("\"action\":\"resume\"", "\"action\":\"user-create\"", "token:the-user", "\"refused\""));
        assertThat(node.log()).doesNotContain("\"action\":");
    }

    @Test
    void aLimitedTokenSeesItsOwnWorkflowUntilItsGrantIsRevoked() {
        String[] token = bearer(node.ok("workflow:token-create --role observer --workflow order orders"));

        assertThat(http.send("GET /api/v1/counts", "", token).at("/total")).isEqualTo("0");
        assertThat(http.send("GET /api/v1/instances/tea", "", token).status()).isEqualTo(403);
        assertThat(http.send("GET /metrics", "", token).status()).isEqualTo(403);

        node.ok("workflow:grant --workflow reminder --payloads token:orders observer");
        assertThat(http.send("GET /api/v1/instances/tea", "", token).at("/input/text"))
                .isEqualTo("oolong");
        assertThat(node.ok("workflow:grants")).containsPattern("token:orders +observer +\\(all\\) +reminder +shown");

        node.ok("workflow:revoke token:orders");
        assertThat(http.send("GET /api/v1/counts", "", token).status()).isEqualTo(403);
    }

    @Test
    void aNewPasswordEndsTheSessionsOfTheOld() {
        String[] session = session("cy", node.ok("workflow:user-create --role observer cy"));

        String next = node.ok("workflow:user-password cy");

        await().until(() -> http.send("GET /api/v1/counts", "", session).status() == 401);
        assertThat(http.send("GET /api/v1/counts", "", basic("cy", next)).status())
                .isEqualTo(200);
    }

    @Test
    void aStoreIsPreparedByItsOwnerAndServedWithNoPasswordShownAnywhere() throws IOException, SQLException {
        Postgres server = Postgres.shared();
        String owner = server.newDatabase();
        String url = owner.replaceFirst("\\?.*", "");
        String roles = Stream.of(
                        "workflow_administrators",
                        "workflow_management_service_users",
                        "workflow_activation_users",
                        "instance_store_users")
                .map(role -> url.replaceFirst(".*/", "") + "_" + role)
                .collect(Collectors.joining(", "));
        Path file = Files.writeString(folder.resolve("owner"), server.password());
        String migrate = "workflow:database-migrate --password-file " + file + " --user ";
        List<Object> shown = new ArrayList<>(
                List.of(node.ok(migrate + Postgres.USER + " " + url), node.run(migrate + "nobody " + url)));
        try (Connection connection = DriverManager.getConnection(owner);
                Statement statement = connection.createStatement()) {
            statement.execute(node.bin("rouse", "database-roles").checkedOutput());
            statement.execute("create role narrow_node login password 'node-secret' in role " + roles);
        }
        node.writeConfig("pg.password", "node-secret\n");
        String login = "url = " + url + "\nuser = narrow_node\n";
        node.writeConfig("io.rouse.store-filed.cfg", login + "password.file = pg.password\n");
        node.awaitSuccess("workflow:list --store filed");
        node.deleteConfig("io.rouse.store-filed.cfg");
        await().until(() -> !node.ok("workflow:stores").contains("filed"));
        node.writeConfig("io.rouse.store-pg.cfg", login + "password.env = NODE_PASSWORD\n");
        assertThat(node.awaitSuccess("workflow:start --store pg --wait reminder '{\"after\":\"PT0S\",\"text\":\"x\"}'"))
                .contains("completed");
        String token = node.ok("workflow:token-create --role observer leak");
        String password = node.ok("workflow:user-create --role observer di");

        shown.add(http.send("GET /metrics", "", basic("di", password)));
        shown.add(http.send("GET /metrics", "", basic("di", password + "x")));
        shown.add(http.send("GET /metrics", "", bearer(token + "x")));
        Stream.of("stores", "doctor", "audit", "commands", "nodes", "users", "tokens", "grants")
                .forEach(verb -> shown.add(node.run("workflow:" + verb + " --json")));
        shown.add(node.ok("config:list '(service.factoryPid=io.rouse.store)'"));
        try (Stream<Path> logs = Files.list(node.home().resolve("data/log"))) {
            logs.forEach(log -> shown.add(Unchecked.get(() -> Files.readString(log))));
        }

        assertThat(Stream.of(server.password(), "node-secret", token, password, node.password(), Certificates.PASSWORD))
                .noneMatch(shown.toString()::contains);
        assertThat(node.ok("workflow:audit --json --by di")).contains("\"login\"", "127.0.0.1");
    }

    @Test
    void theConsoleIsServedOverHttpsWithASecureCookie()
            throws IOException, GeneralSecurityException, InterruptedException {
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(KeyStore.getInstance(certificates.file("server.p12").toFile(), Certificates.PASSWORD.toCharArray()));
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        HttpRequest login = HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + httpsPort + "/api/v1/session"))
                .POST(HttpRequest.BodyPublishers.ofString(loginBody("operator", node.password())))
                .build();

        HttpResponse<String> answer =
                HttpClient.newBuilder().sslContext(tls).build().send(login, HttpResponse.BodyHandlers.ofString());

        assertThat(answer.headers().firstValue("Set-Cookie").orElse(answer.body()))
                .endsWith("; Secure");
    }

    @Test
    void aNodeDoesNotStartWithSettingsThatEveryoneMayWrite() throws IOException {
        try (KarafNode careless = KarafNode.unpack()) {
            Path settings = careless.home().resolve("etc/io.rouse.cfg");
            Files.setPosixFilePermissions(settings, PosixFilePermissions.fromString("rw-rw-rw-"));

            assertThat(careless.bin("karaf", "server").error()).contains("Every user", "chmod o-w", "io.rouse.cfg");
        }
    }

    private static void walk(String level, int refusal, String... login) {
        for (Row row : TABLE) {
            Http.Answer answer = http.send(row.request(), row.body(), login);
            boolean allowed = LEVELS.indexOf(level) >= LEVELS.indexOf(row.least());
            assertThat(answer.status())
                    .as("%s, %s: %s", level, row.request(), answer.text())
                    .isIn(allowed ? List.of(200, 201, 204, 400, 404) : List.of(refusal));
        }
    }

    private static void append(String file, String lines) throws IOException {
        Files.writeString(node.home().resolve("etc").resolve(file), lines, StandardOpenOption.APPEND);
    }

    private static String[] basic(String user, String password) {
        return new String[] {"Authorization", Http.basic(user, password)};
    }

    private static String[] bearer(String secret) {
        return new String[] {"Authorization", "Bearer " + secret};
    }

    private static String[] session(String user, String password) {
        Http.Answer login = http.send("POST /api/v1/session", loginBody(user, password));
        String cookie = login.headers().firstValue("Set-Cookie").orElseThrow(() -> new AssertionError(login.text()));
        return new String[] {"Cookie", cookie.replaceFirst(";.*", ""), "X-CSRF-Token", login.at("/csrf")};
    }

    private static String loginBody(String user, String password) {
        return "{\"user\":\"%s\",\"password\":\"%s\"}".formatted(user, password);
    }
}

package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Postgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Has every operation of the API succeed, in a store of its own, and checks what each did. */
record ApiTour(KarafNode node, Http http) {
    private static final String STORE_FILE = "io.rouse.store-tour.cfg";

    void walk() throws SQLException {
        String database = Postgres.shared().newDatabase();
        node.writeConfig(STORE_FILE, "url = " + database + "\n");
        await().until(() -> stateOf("tour").equals("open"));
        try {
            List.of("tour-1", "tour-2", "tour-3", "tour-4").forEach(this::order);
            commands();
            queue(database);
            schedules();
            // While there is something in each list.
            http.plainReads().forEach(http::get);
            http.expect(204, "DELETE schedules/tour", "");
            versions();
            jobs();
            transfer();
            farm();
            session();
            forgetting();
        } finally {
            node.deleteConfig(STORE_FILE);
            await().until(() -> stateOf("tour").equals("absent"));
        }
    }

    private void order(String id) {
        http.expect(
                201,
                "POST instances",
                "{'workflow':'order','store':'tour','id':'" + id + "','attributes':{'ticket':'" + id + "'}}");
        awaitStatus(id, "waiting");
    }

    private void commands() {
        assertThat(post("instances/tour-1/suspend", "").at("/status")).isEqualTo("suspended");
        post("instances/tour-1/resume", "");
        awaitStatus("tour-1", "waiting");
        post("instances/tour-1/signals", "{'name':'approve'}");
        awaitStatus("tour-1", "completed");

        assertThat(post("commands", "{'command':'suspend','ids':['tour-2','tour-0']}")
                        .json()
                        .findValuesAsString("outcome"))
                .containsExactly("done", "refused");
        await().until(() -> http.get("instances/tour-2").json().get("node").isNull());
        post("instances/tour-2/retry", "{'reason':'again'}");
        post("signals", "{'workflow':'order','attribute':'ticket','value':'tour-2','name':'approve'}");
        awaitStatus("tour-2", "completed");
        assertThat(http.get("instances/tour-2/history").text()).contains("rewound", "again");

        post("instances/tour-3/cancel", "");
        awaitStatus("tour-3", "canceled");
        http.expect(200, "DELETE instances/tour-3", "");
        http.expect(404, "GET instances/tour-3", "");
    }

    private void queue(String database) throws SQLException {
        try (Connection connection = DriverManager.getConnection(database);
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    insert into rouse_command (run, number, enqueued, available, failed, forced, instance_id, kind, caller, via)
                    select run, number, 0, 0, true, false, id, 'SUSPEND', 'ann', 'shell'
                    from rouse_instance, generate_series(1001, 1003) number where id = 'tour-4'""");
        }
        List<String> keys = http.get("commands?failed").json().findValuesAsString("key");
        assertThat(keys).hasSize(3);
        http.expect(200, "DELETE commands/" + keys.get(0), "");
        post("commands/" + keys.get(1) + "/retry", "");
        awaitStatus("tour-4", "suspended");
        assertThat(http.get("commands?failed").json().findValuesAsString("key")).containsExactly(keys.get(2));
    }

    private void schedules() {
        http.expect(201, "POST schedules", "{'name':'tour','workflow':'order','store':'tour','cron':'0 0 29 2 *'}");
        assertThat(post("schedules/tour/pause", "").at("/paused")).isEqualTo("true");
        assertThat(post("schedules/tour/resume", "").at("/paused")).isEqualTo("false");
        String started = post("schedules/tour/trigger", "").at("/id");
        assertThat(http.get("schedules/tour").at("/last")).isEqualTo(started);
        awaitStatus(started, "waiting");
        assertThat(post("instances/" + started + "/terminate", "").at("/status"))
                .isEqualTo("terminated");
    }

    private void versions() {
        http.expect(204, "PUT workflows/order/pin", "{'version':1}");
        assertThat(http.get("versions?workflow=order").at("/items/0/pinned")).isEqualTo("true");
        http.expect(204, "DELETE workflows/order/pin", "");
        assertThat(http.get("versions?workflow=order").at("/items/0/pinned")).isEqualTo("false");
        assertThat(post("verify?store=tour", "{}").at("/passed")).isEqualTo("1");
        assertThat(post("migrate?store=tour", "{'version':1}").at("/failed")).isEqualTo("0");
    }

    private void jobs() {
        assertThat(post("jobs/preview?store=tour", "{'command':'resume'}").at("/total"))
                .isEqualTo("1");
        String job =
                http.expect(201, "POST jobs?store=tour", "{'command':'resume'}").at("/id");
        await().until(() -> http.get("jobs/" + job).at("/state").equals("finished"));
        assertThat(post("jobs/" + job + "/stop", "").at("/done")).isEqualTo("1");
        assertThat(http.get("jobs").text()).contains(job);

        assertThat(post("purge/preview?id=tour-1", "{'olderThan':'0s'}").at("/total"))
                .isEqualTo("1");
        http.expect(201, "POST purge?id=tour-1", "{'olderThan':'0s'}");
        await().until(() -> http.get("counts?id=tour-1").at("/total").equals("0"));
    }

    private void transfer() {
        String export = post("export?store=tour&id=tour-2", "").text();
        http.expect(200, "DELETE instances/tour-2", "");
        assertThat(post("import?store=tour", export).at("/instances")).isEqualTo("1");
        awaitStatus("tour-2", "completed");
    }

    private void farm() {
        http.expect(204, "POST node/drain", "");
        assertThat(http.get("nodes").at("/items/0/state")).isEqualTo("draining");
        assertThat(http.get("doctor").text()).contains("draining");
        http.expect(204, "POST node/undrain", "");
        http.expect(204, "POST applications/default/disable", "");
        assertThat(http.get("applications").at("/0/state")).isEqualTo("disabled");
        http.expect(204, "POST applications/default/enable", "");
        http.expect(204, "POST applications/default/recycle", "");
        assertThat(http.get("applications").at("/0/state")).isEqualTo("enabled");
    }

    private void session() {
        assertThat(post("session", "{'user':'operator','password':'" + node.password() + "'}")
                        .at("/grants/0/role"))
                .isEqualTo("administrator");
        http.expect(204, "DELETE session", "");
    }

    private void forgetting() {
        node.writeConfig(STORE_FILE, "url = jdbc:sqlite:" + node.home().resolve("tour.db") + "\n");
        await().until(() -> http.get("stores").text().contains("tour.old-"));
        String old = http.get("stores").json().findValuesAsString("name").stream()
                .filter(name -> name.startsWith("tour.old-"))
                .findFirst()
                .orElseThrow();
        http.expect(204, "POST stores/" + old + "/forget", "");
        await().until(() -> stateOf(old).equals("absent"));
    }

    private Http.Answer post(String path, String body) {
        return http.expect(200, "POST " + path, body);
    }

    private void awaitStatus(String id, String status) {
        await().untilAsserted(() ->
                assertThat(http.get("instances/" + id).at("/status")).isEqualTo(status));
    }

    private String stateOf(String store) {
        for (JsonNode listed : http.get("stores").json()) {
            if (listed.get("name").asString().equals(store)) {
                return listed.get("state").asString();
            }
        }
        return "absent";
    }
}

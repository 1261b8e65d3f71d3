package io.rouse.itests.distribution.hot;

import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Postgres;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** The tests of a class share a node on PostgreSQL. Each runs under load, which must lose nothing. */
abstract class OnABusyNode {
    static String database;
    static KarafNode karaf;
    static BusyNode node;

    @BeforeAll
    static void start() throws IOException {
        database = Postgres.shared().newDatabase();
        karaf = KarafNode.unpack().env("ROUSE_STORE_URL", database);
        node = BusyNode.start(karaf);
    }

    @AfterAll
    static void stop() {
        karaf.close();
    }

    @BeforeEach
    void beginLoad() {
        node.beginLoad();
    }

    @AfterEach
    void nothingIsLost() {
        node.endLoadWithNothingLost();
    }
}

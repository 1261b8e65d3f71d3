package io.rouse.itests.distribution;

import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Postgres;

class MainJobOnPostgresIT extends MainJobContract {
    @Override
    KarafNode unpack() {
        return KarafNode.unpack().env("ROUSE_STORE_URL", Postgres.shared().newDatabase());
    }

    @Override
    String databaseKind() {
        return "postgres";
    }
}

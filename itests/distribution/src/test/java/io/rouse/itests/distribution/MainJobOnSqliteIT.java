package io.rouse.itests.distribution;

import io.rouse.itests.support.KarafNode;

class MainJobOnSqliteIT extends MainJobContract {
    @Override
    KarafNode unpack() {
        return KarafNode.unpack();
    }

    @Override
    String databaseKind() {
        return "sqlite";
    }
}

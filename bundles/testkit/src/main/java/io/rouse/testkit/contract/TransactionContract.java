package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.done;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.store.InstanceWriter;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** What a store provider promises if it can write in a caller's JDBC transaction. */
public abstract class TransactionContract extends SharedStore {
    /** Connects to the database as a program of the user's would. */
    protected abstract Connection connect(StoreDefinition database) throws SQLException;

    @Nested
    class Joining extends StoreFixture {
        Joining() {
            super(TransactionContract.this);
        }

        @Test
        void writesTakeEffectWhenTheCallerCommits() throws SQLException {
            Instance sleeper = stored(asleep());
            Instance fresh = draft(workflow, due(past), null);

            try (Connection transaction = begin(definition())) {
                write(transaction, fresh, sleeper);
                assertThat(queries.find(fresh.id())).isEmpty();
                transaction.commit();
            }

            assertThat(ids(claim(node, 10))).containsExactlyInAnyOrder(fresh.id(), sleeper.id());
        }

        @Test
        void writesNeverTakeEffectIfTheCallerRollsBack() throws SQLException {
            Instance sleeper = stored(asleep());
            Instance fresh = draft(workflow, due(past), null);

            try (Connection transaction = begin(definition())) {
                write(transaction, fresh, sleeper);
                transaction.rollback();
            }

            assertThat(queries.find(fresh.id())).isEmpty();
            assertThat(current(sleeper)).isEqualTo(sleeper);
        }

        @Test
        void anIdThatIsTakenDoesNotSpoilTheTransaction() throws SQLException {
            Instance existing = stored(asleep());

            try (Connection transaction = begin(definition())) {
                InstanceWriter writer = store.within(transaction).orElseThrow();
                assertThat(done(writer.create(snapshot(named(existing.id())))))
                        .isEqualTo(InstanceWriter.Created.EXISTS);
                done(writer.send(existing.id(), signal("key")));
                transaction.commit();
            }

            assertThat(current(existing).signals()).isEqualTo(1);
        }

        @Test
        void aTransactionOnAnotherDatabaseIsNotJoined() throws SQLException {
            StoreDefinition elsewhere = newDatabase();
            storeProvider().open(elsewhere).close();

            try (Connection transaction = begin(elsewhere)) {
                assertThat(store.within(transaction)).isEmpty();
            }
        }

        private Connection begin(StoreDefinition database) throws SQLException {
            Connection connection = connect(database);
            connection.setAutoCommit(false);
            return connection;
        }

        private void write(Connection transaction, Instance fresh, Instance sleeper) {
            InstanceWriter writer = store.within(transaction).orElseThrow();
            assertThat(writer.create(snapshot(fresh))).isCompletedWithValue(InstanceWriter.Created.CREATED);
            assertThat(writer.send(sleeper.id(), signal("key")))
                    .isCompletedWithValue(new InstanceWriter.Sent(InstanceWriter.Sent.Result.ACCEPTED, sleeper.run()));
        }
    }
}

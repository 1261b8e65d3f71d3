package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.done;
import static io.rouse.testkit.contract.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.RouseException;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.InstanceWriter;
import io.rouse.spi.store.Leases;
import io.rouse.spi.store.StoreProvider;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

abstract class OpeningPromises extends StoreFixture {
    OpeningPromises(SharedStore suite) {
        super(suite);
    }

    @Test
    void aProviderHasANameAndAcceptsOnlyItsOwnKindOfDatabase() {
        StoreProvider provider = suite.storeProvider();

        assertThat(provider.name()).isNotBlank();
        assertThat(provider.accepts(suite.definition())).isTrue();
        assertThat(provider.accepts(StoreDefinition.of("other", "no-such-scheme:orders", "a test")))
                .isFalse();
    }

    @Test
    void oneDatabaseUnderAnotherNameIsTheSameStore() {
        Instance instance = stored(asleep());
        StoreDefinition first = suite.definition();
        StoreDefinition alias =
                new StoreDefinition("alias", first.url(), first.properties(), first.dataSource(), "a test");

        try (InstanceStore again = suite.storeProvider().open(alias)) {
            assertThat(again.id()).isEqualTo(store.id());
            assertThat(again.location()).isNotBlank().isEqualTo(store.location());
            assertThat(again.queries().find(instance.id())).contains(instance);
        }
    }

    @Test
    void anotherDatabaseIsAnotherStoreAndKeepsItsDataWhileClosed() {
        StoreDefinition elsewhere = suite.newDatabase();
        Instance here = stored(asleep());
        Instance there = draft(workflow, asleep(), null);
        UUID id;

        try (InstanceStore other = suite.storeProvider().open(elsewhere)) {
            id = other.id();
            assertThat(id).isNotEqualTo(store.id());
            assertThat(other.location()).isNotEqualTo(store.location());
            assertThat(other.queries().find(here.id())).isEmpty();
            other.catalogue().register(List.of(new Catalogue.Listing(workflow, "")));
            done(other.create(snapshot(there)));
        }

        assertThat(queries.find(there.id())).isEmpty();
        try (InstanceStore reopened = suite.storeProvider().open(elsewhere)) {
            assertThat(reopened.id()).isEqualTo(id);
            assertThat(reopened.queries().find(there.id())).contains(there);
        }
    }

    @Test
    void closingSettlesPendingWritesAndKeepsLeases() {
        List<Instance> drafts =
                Stream.generate(() -> draft(workflow, asleep(), null)).limit(50).toList();
        List<CompletableFuture<InstanceWriter.Created>> writes;
        try (InstanceStore closing = suite.storeProvider().open(suite.definition())) {
            closing.leases().join(node, LONG, "through the store that closes");
            writes = drafts.stream()
                    .map(draft -> closing.create(snapshot(draft)))
                    .toList();
        }

        eventually().until(() -> writes.stream().allMatch(CompletableFuture::isDone));
        for (int i = 0; i < writes.size(); i++) {
            CompletableFuture<InstanceWriter.Created> write = writes.get(i);
            if (write.isCompletedExceptionally()) {
                assertThatThrownBy(() -> done(write)).isInstanceOf(RouseException.class);
            } else {
                assertThat(queries.find(drafts.get(i).id())).isPresent();
            }
        }
        assertThat(store.leases().nodes()).extracting(Leases.Node::id).contains(node);
    }

    @Test
    void timeIsInWholeMillisecondsAndMovesOn() {
        Instant first = store.now();

        assertThat(first).isEqualTo(Instant.ofEpochMilli(first.toEpochMilli()));
        eventually().until(() -> store.now().isAfter(first));
    }

    @Test
    void timeIsNeverAheadOfTheDatabase() {
        for (int round = 0; round < 10; round++) {
            Instance instance = stored(due(store.now()));

            assertThat(ids(claim(node, 1))).containsExactly(instance.id());
        }
    }
}

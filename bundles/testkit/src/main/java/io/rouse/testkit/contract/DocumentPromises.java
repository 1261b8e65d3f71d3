package io.rouse.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.Documents;
import io.rouse.spi.store.Documents.Document;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The catalogue and the documents, which the nodes of a store share. */
abstract class DocumentPromises extends StoreFixture {
    private final Documents documents;
    private final String kind = prefix + "schedule";

    DocumentPromises(SharedStore suite) {
        super(suite);
        documents = store.documents();
    }

    @Test
    void registeringAddsAWorkflowOrUpdatesItsApplication() {
        Catalogue.Listing added = new Catalogue.Listing(new WorkflowKey(prefix + ODD, 7), "");
        Catalogue.Listing moved = new Catalogue.Listing(workflow, ODD);
        Instance instance = stored(asleep());

        store.catalogue().register(List.of(added, moved));
        store.catalogue().register(List.of());

        assertThat(store.catalogue().list())
                .filteredOn(listing -> listing.workflow().name().startsWith(prefix))
                .containsExactlyInAnyOrder(
                        added,
                        moved,
                        new Catalogue.Listing(secondVersion, ""),
                        new Catalogue.Listing(otherWorkflow, ""));
        assertThat(current(instance)).isEqualTo(instance);
    }

    @Test
    void manyMayRegisterOneWorkflowAtOnce() {
        Catalogue.Listing listing = new Catalogue.Listing(new WorkflowKey(prefix + "popular", 1), "");

        Waits.race(4, thread -> {
            store.catalogue().register(List.of(listing));
            return thread;
        });

        assertThat(store.catalogue().list()).containsOnlyOnce(listing);
    }

    @Test
    void eachPutRaisesTheRevision() {
        assertThat(documents.get(kind, ODD)).isEmpty();

        assertThat(documents.put(new Document(kind, ODD, 0, "first"))).isTrue();
        assertThat(documents.put(new Document(kind, ODD, 1, ODD))).isTrue();

        assertThat(documents.get(kind, ODD)).contains(new Document(kind, ODD, 2, ODD));
    }

    @Test
    void aPutFromAnotherRevisionIsRefused() {
        documents.put(new Document(kind, "daily", 0, "first"));

        assertThat(documents.put(new Document(kind, "daily", 0, "stale"))).isFalse();
        assertThat(documents.put(new Document(kind, "daily", 2, "ahead"))).isFalse();
        assertThat(documents.put(new Document(kind, "absent", 1, "gone"))).isFalse();

        assertThat(documents.list(kind)).containsExactly(new Document(kind, "daily", 1, "first"));
    }

    @Test
    void ofManyWhoPutOneRevisionOneWins() {
        for (long revision : List.of(0L, 1L)) {
            assertThat(Waits.race(4, thread -> documents.put(new Document(kind, "daily", revision, "by " + thread))))
                    .containsOnlyOnce(true);
        }
    }

    @Test
    void aListIsOfOneKindInOrderOfName() {
        Stream.of("b", "c", "a").forEach(name -> documents.put(new Document(kind, name, 0, "text")));
        documents.put(new Document(prefix + "pin", "a", 0, "text"));

        assertThat(documents.list(kind)).extracting(Document::name).containsExactly("a", "b", "c");
    }

    @Test
    void aDeleteSaysWhetherThereWasADocument() {
        documents.put(new Document(kind, "daily", 0, "text"));

        assertThat(documents.delete(prefix + "pin", "daily")).isFalse();
        assertThat(documents.delete(kind, "daily")).isTrue();
        assertThat(documents.delete(kind, "daily")).isFalse();
        assertThat(documents.get(kind, "daily")).isEmpty();
    }
}

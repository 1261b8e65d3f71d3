package io.rouse.core.internal.support;

import io.rouse.api.Json;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.spi.payload.JsonForm;
import io.rouse.spi.store.Documents;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** One kind of a store's documents, as records. Every method reads or writes the store. */
public final class Shelf<T> {
    private static final JsonForm FORM = new JsonForm();

    private final Documents documents;
    private final String kind;
    private final Class<T> type;

    public Shelf(OpenStore store, String kind, Class<T> type) {
        documents = store.store().documents();
        this.kind = kind;
        this.type = type;
    }

    /** The text as it will be read back, so that it can be compared with what is stored. */
    public static Json asStored(Json json) {
        return FORM.read(json.text(), Json.class);
    }

    public List<T> list() {
        return documents.list(kind).stream().map(this::read).toList();
    }

    public Optional<T> get(String name) {
        return documents.get(kind, name).map(this::read);
    }

    /** False if the name is taken. */
    public boolean add(String name, T value) {
        return documents.put(new Documents.Document(kind, name, 0, FORM.write(value)));
    }

    /** Applies the change to what is stored, again if another writer came between, and returns the outcome. */
    public Optional<T> change(String name, UnaryOperator<T> change) {
        while (true) {
            Documents.Document stored = documents.get(kind, name).orElse(null);
            if (stored == null) {
                return Optional.empty();
            }
            T before = read(stored);
            T after = change.apply(before);
            if (after.equals(before)
                    || documents.put(new Documents.Document(kind, name, stored.revision(), FORM.write(after)))) {
                return Optional.of(after);
            }
        }
    }

    public boolean delete(String name) {
        return documents.delete(kind, name);
    }

    private T read(Documents.Document document) {
        return FORM.read(document.text(), type);
    }
}

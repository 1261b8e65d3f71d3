package io.rouse.store.memory.internal;

import io.rouse.spi.store.Documents;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

record MemoryDocuments(Access access) implements Documents {
    @Override
    public Optional<Document> get(String kind, String name) {
        return access.call(
                transaction -> Optional.ofNullable(shelf(transaction, kind).get(name)));
    }

    @Override
    public List<Document> list(String kind) {
        return access.call(transaction -> List.copyOf(shelf(transaction, kind).values()));
    }

    @Override
    public boolean put(Document document) {
        return access.call(transaction -> {
            Map<String, Document> shelf = shelf(transaction, document.kind());
            Document stored = shelf.get(document.name());
            if (document.revision() != (stored == null ? 0 : stored.revision())) {
                return false;
            }
            shelf.put(
                    document.name(),
                    new Document(document.kind(), document.name(), document.revision() + 1, document.text()));
            return true;
        });
    }

    @Override
    public boolean delete(String kind, String name) {
        return access.call(transaction -> shelf(transaction, kind).remove(name) != null);
    }

    private static Map<String, Document> shelf(Transaction transaction, String kind) {
        return transaction.tables.documents.computeIfAbsent(kind, absent -> new TreeMap<>());
    }
}

package io.rouse.core.internal.catalogue;

import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Documents;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What operators have decided for all the nodes of one store. Every method reads or writes the store. */
public final class Policies {
    // One kind, so that one read brings them all.
    private static final String KIND = "policy";
    private static final String PIN = "pin ";
    private static final String DISABLED = "disabled ";

    private final Documents documents;
    private final Runnable changed;

    /** Pinned versions by workflow, and the names of disabled applications. */
    public record Decided(Map<String, Integer> pins, Set<String> disabled) {}

    Policies(Documents documents, Runnable changed) {
        this.documents = documents;
        this.changed = changed;
    }

    public Decided read() {
        Map<String, Integer> pins = new TreeMap<>();
        Set<String> disabled = new TreeSet<>();
        for (Documents.Document document : documents.list(KIND)) {
            String name = document.name();
            if (name.startsWith(PIN)) {
                pins.put(name.substring(PIN.length()), Integer.valueOf(document.text()));
            } else if (name.startsWith(DISABLED)) {
                disabled.add(name.substring(DISABLED.length()));
            }
        }
        return new Decided(pins, disabled);
    }

    /** The caller checks that the catalogue lists this version. */
    public void pin(WorkflowKey version) {
        put(PIN + version.name(), String.valueOf(version.version()));
    }

    /** Says whether there was a pin. */
    public boolean unpin(String workflow) {
        return delete(PIN + workflow);
    }

    /** The empty name stands for the workflows that name no application. */
    public void disable(String application) {
        put(DISABLED + application, "true");
    }

    /** Says whether it was disabled. */
    public boolean enable(String application) {
        return delete(DISABLED + application);
    }

    private void put(String name, String text) {
        long revision;
        do {
            revision =
                    documents.get(KIND, name).map(Documents.Document::revision).orElse(0L);
        } while (!documents.put(new Documents.Document(KIND, name, revision, text)));
        changed.run();
    }

    private boolean delete(String name) {
        boolean deleted = documents.delete(KIND, name);
        changed.run();
        return deleted;
    }
}

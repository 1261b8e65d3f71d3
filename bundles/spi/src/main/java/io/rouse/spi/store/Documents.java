package io.rouse.spi.store;

import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** Small texts that the nodes of a store share, such as schedules and pinned versions, changed by compare-and-set. */
@ConsumerType
public interface Documents {
    Optional<Document> get(String kind, String name);

    /** In order of name. */
    List<Document> list(String kind);

    /**
     * Stores the document under the next revision, if the stored one has this document's revision. Revision 0 stands
     * for a document that does not exist.
     */
    boolean put(Document document);

    /** Says whether there was one. */
    boolean delete(String kind, String name);

    record Document(String kind, String name, long revision, String text) {}
}

package io.rouse.core.internal.activation;

import io.rouse.core.internal.catalogue.CatalogueView;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import java.util.Optional;

/**
 * Why this node does not run a workflow's instances.
 *
 * @param reason a sentence with the facts
 * @param remedy a sentence that says what to do
 */
public record Obstacle(Kind kind, String reason, String remedy) {
    public enum Kind {
        DRAINING,
        UNKNOWN_APPLICATION,
        UNMANAGED,
        DISABLED,
        NOT_DEPLOYED,
        NO_TRANSPORT,
        /** Its host could not be started. */
        FAILED
    }

    /** What forbids this node to run the workflow, if anything does. It does no I/O. */
    public static Optional<Obstacle> forbidding(Node node, CatalogueView catalogue, Catalogue.Listing workflow) {
        String name = workflow.application();
        if (node.isDraining()) {
            return of(Kind.DRAINING, "This node is draining.", "End the drain, or leave the work to other nodes.");
        }
        if (!name.isEmpty()) {
            ApplicationDefinition application = node.applications().get(name);
            if (application == null) {
                return of(Kind.UNKNOWN_APPLICATION, unknownApplication(name), configureApplication());
            }
            if (!application.managed()) {
                return of(
                        Kind.UNMANAGED,
                        "Application " + name + " has service management turned off.",
                        "Turn it on in " + application.source() + ".");
            }
        }
        return catalogue.policies().disabled().contains(name)
                ? of(Kind.DISABLED, "Its application is disabled.", "Enable the application.")
                : Optional.empty();
    }

    public static String unknownApplication(String name) {
        return "Application " + name + " has not been discovered or configured.";
    }

    public static String configureApplication() {
        return "Add it to \"applications\" in its store's etc/io.rouse.store-NAME.cfg.";
    }

    static Obstacle unreached(Node node, WorkflowKey workflow) {
        return node.deployed().has(workflow)
                ? new Obstacle(
                        Kind.NO_TRANSPORT,
                        "No transport reaches its host.",
                        "Enable one with: feature:install rouse-transport-local")
                : new Obstacle(
                        Kind.NOT_DEPLOYED,
                        "Its code is not deployed on this node.",
                        "Deploy it. If it runs in a worker, enable that with: feature:install rouse-transport-pipe");
    }

    static Obstacle failed(Throwable error) {
        return new Obstacle(
                Kind.FAILED,
                "Its host did not start (" + Errors.describe(error) + ").",
                "Mend the cause; Rouse keeps trying.");
    }

    private static Optional<Obstacle> of(Kind kind, String reason, String remedy) {
        return Optional.of(new Obstacle(kind, reason, remedy));
    }
}

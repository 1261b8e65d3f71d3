package io.rouse.itests.support.ledger;

import io.rouse.api.Workflow;
import io.rouse.api.WorkflowType;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** The ledger in a Karaf node of a {@link KarafFarm}. */
@Component(service = Workflow.class)
@WorkflowType(name = LedgerWorkflow.NAME)
public final class LedgerComponent extends LedgerWorkflow {
    static final String FOLDER = "LEDGER_FOLDER";
    static final String NODE = "LEDGER_NODE";

    public LedgerComponent() {
        super(new FileWorld(Path.of(System.getenv(FOLDER)), Integer.parseInt(System.getenv(NODE))));
    }
}

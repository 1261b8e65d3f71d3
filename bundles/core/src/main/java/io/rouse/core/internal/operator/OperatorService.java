package io.rouse.core.internal.operator;

import io.rouse.api.Json;
import io.rouse.api.operator.Audit;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Commands;
import io.rouse.api.operator.Doctor;
import io.rouse.api.operator.Farm;
import io.rouse.api.operator.Instances;
import io.rouse.api.operator.Jobs;
import io.rouse.api.operator.Messages;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Repairs;
import io.rouse.api.operator.Schedules;
import io.rouse.api.operator.Tokens;
import io.rouse.api.operator.Transfer;
import io.rouse.api.operator.Versions;
import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.client.Client;
import io.rouse.core.internal.schedule.ScheduleRunner;
import io.rouse.core.internal.support.Rounds;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.JsonForm;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Function;

/** The operator service with no container. It also runs this node's share of schedules and bulk jobs. */
public final class OperatorService implements Operations, AutoCloseable {
    private final ManagementService service;
    private final Function<WorkflowKey, Optional<String>> whyAbsent;
    private final InstantSource wallClock;
    private final JsonForm form = new JsonForm();
    private final Client client;
    private final TokenRing tokens;
    private final Rounds jobs;
    private final Rounds schedules;

    /**
     * Starts it.
     *
     * @param whyAbsent a sentence on why a workflow that is installed is not deployed, such as a missing service
     * @param wallClock this machine's, which is only compared with the stores'
     */
    public OperatorService(
            ManagementService service, Function<WorkflowKey, Optional<String>> whyAbsent, InstantSource wallClock) {
        this.service = service;
        this.whyAbsent = whyAbsent;
        this.wallClock = wallClock;
        // One for all callers: a client keeps its caller only for commands, and those go another way here.
        client = service.client(new Caller("rouse", "operator"));
        tokens = new TokenRing(service);
        jobs = new Rounds(service, "work on bulk jobs", new JobRunner(service));
        schedules = new Rounds(service, "fire schedules", new ScheduleRunner(client));
    }

    @Override
    public Instances instances(Caller caller) {
        return new InstanceFinder(access(caller));
    }

    @Override
    public Messages messages(Caller caller) {
        return new Messenger(access(caller), client);
    }

    @Override
    public Commands commands(Caller caller) {
        return new CommandDesk(access(caller));
    }

    @Override
    public Jobs jobs(Caller caller) {
        return new JobDesk(access(caller), jobs);
    }

    @Override
    public Versions versions(Caller caller) {
        return new VersionDesk(access(caller));
    }

    @Override
    public Repairs repairs(Caller caller) {
        return new RepairDesk(access(caller));
    }

    @Override
    public Schedules schedules(Caller caller) {
        return new ScheduleDesk(access(caller), client, schedules);
    }

    @Override
    public Farm farm(Caller caller) {
        return new FarmDesk(access(caller));
    }

    @Override
    public Doctor doctor(Caller caller) {
        return new Examination(access(caller), wallClock);
    }

    @Override
    public Transfer transfer(Caller caller) {
        return new TransferDesk(access(caller), form, schedules);
    }

    @Override
    public Audit audit(Caller caller) {
        return new AuditReader(access(caller));
    }

    @Override
    public Tokens tokens(Caller caller) {
        return new TokenDesk(access(caller), tokens);
    }

    @Override
    public Optional<String> bearer(String secret) {
        return tokens.bearer(secret);
    }

    @Override
    public Json json(Object view) {
        return new Json(form.write(view));
    }

    /** Other nodes take over its jobs once this node's leases have ended. */
    @Override
    public void close() {
        jobs.stop();
        schedules.stop();
    }

    private Access access(Caller caller) {
        return new Access(service, caller, whyAbsent);
    }
}

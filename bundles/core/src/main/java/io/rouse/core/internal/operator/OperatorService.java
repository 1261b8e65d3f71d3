package io.rouse.core.internal.operator;

import io.rouse.api.Json;
import io.rouse.api.operator.Audit;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Commands;
import io.rouse.api.operator.Doctor;
import io.rouse.api.operator.Farm;
import io.rouse.api.operator.Grant;
import io.rouse.api.operator.Grants;
import io.rouse.api.operator.Instances;
import io.rouse.api.operator.Jobs;
import io.rouse.api.operator.Messages;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Repairs;
import io.rouse.api.operator.Role;
import io.rouse.api.operator.Schedules;
import io.rouse.api.operator.Setup;
import io.rouse.api.operator.Tokens;
import io.rouse.api.operator.Transfer;
import io.rouse.api.operator.Users;
import io.rouse.api.operator.Versions;
import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.client.Sender;
import io.rouse.core.internal.node.CoreSettings;
import io.rouse.core.internal.retention.AuditSweeper;
import io.rouse.core.internal.schedule.ScheduleRunner;
import io.rouse.core.internal.support.Rounds;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.JsonForm;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The operator service with no container. It also runs this node's share of schedules and bulk jobs. */
public final class OperatorService implements Operations, AutoCloseable {
    private final ManagementService service;
    private final Function<WorkflowKey, Optional<String>> whyAbsent;
    private final InstantSource wallClock;
    private final JsonForm form;
    private final Sender sender;
    private final TokenRing tokens;
    private final Roster roster;
    private final Refusals refusals;
    private final Optional<Rounds> auditSweeps;
    private final @Nullable Guard guard;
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
        sender = new Sender(service.node(), service.stores());
        tokens = new TokenRing(service);
        form = new JsonForm();
        roster = new Roster(service);
        refusals = new Refusals(service);
        guard = null;
        CoreSettings settings = service.node().settings();
        auditSweeps = Optional.ofNullable(settings.auditRetention())
                .map(kept ->
                        new Rounds(service, "trim the audit trail", new AuditSweeper(kept, settings.sweepInterval())));
        jobs = new Rounds(service, "work on bulk jobs", new JobRunner(service));
        schedules = new Rounds(service, "fire schedules", new ScheduleRunner(sender));
    }

    private OperatorService(OperatorService trusting, Set<Role> vouched) {
        service = trusting.service;
        whyAbsent = trusting.whyAbsent;
        wallClock = trusting.wallClock;
        form = trusting.form;
        sender = trusting.sender;
        jobs = trusting.jobs;
        schedules = trusting.schedules;
        tokens = trusting.tokens;
        roster = trusting.roster;
        refusals = trusting.refusals;
        auditSweeps = trusting.auditSweeps;
        guard = new Guard(roster, refusals, Set.copyOf(vouched));
    }

    @Override
    public Operations guarded(Set<Role> vouched) {
        return new OperatorService(this, vouched);
    }

    @Override
    public Instances instances(Caller caller) {
        return desk(Instances.class, caller, InstanceFinder::new);
    }

    @Override
    public Messages messages(Caller caller) {
        return desk(Messages.class, caller, access -> new Messenger(access, sender));
    }

    @Override
    public Commands commands(Caller caller) {
        return desk(Commands.class, caller, CommandDesk::new);
    }

    @Override
    public Jobs jobs(Caller caller) {
        return desk(Jobs.class, caller, access -> new JobDesk(access, jobs));
    }

    @Override
    public Versions versions(Caller caller) {
        return desk(Versions.class, caller, VersionDesk::new);
    }

    @Override
    public Repairs repairs(Caller caller) {
        return desk(Repairs.class, caller, RepairDesk::new);
    }

    @Override
    public Schedules schedules(Caller caller) {
        return desk(Schedules.class, caller, access -> new ScheduleDesk(access, sender, schedules));
    }

    @Override
    public Farm farm(Caller caller) {
        return desk(Farm.class, caller, FarmDesk::new);
    }

    @Override
    public Doctor doctor(Caller caller) {
        return desk(Doctor.class, caller, access -> new Examination(access, wallClock));
    }

    @Override
    public Transfer transfer(Caller caller) {
        return desk(Transfer.class, caller, access -> new TransferDesk(access, form, schedules));
    }

    @Override
    public Audit audit(Caller caller) {
        return desk(Audit.class, caller, AuditReader::new);
    }

    @Override
    public Tokens tokens(Caller caller) {
        return desk(Tokens.class, caller, access -> new TokenDesk(access, tokens, roster));
    }

    @Override
    public Users users(Caller caller) {
        return desk(Users.class, caller, access -> new UserDesk(access, roster));
    }

    @Override
    public Grants grants(Caller caller) {
        return desk(Grants.class, caller, access -> new GrantDesk(access, roster));
    }

    @Override
    public Setup setup(Caller caller) {
        return desk(Setup.class, caller, SetupDesk::new);
    }

    @Override
    public List<Grant> grantsOf(String caller) {
        return (guard == null ? Rights.all(caller) : guard.rights(caller)).grants();
    }

    @Override
    public boolean isPassword(String user, String password) {
        return roster.accepts(user, password);
    }

    @Override
    public void loginFailed(Caller claimed, String why) {
        Caller caller = roster.knows(claimed.name()) ? claimed : new Caller("(unknown)", claimed.via());
        refusals.note(caller, Attempt.of("login", List.of()), null, null, why);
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
        auditSweeps.ifPresent(Rounds::stop);
    }

    private <T> T desk(Class<T> type, Caller caller, Function<Access, T> desk) {
        Function<Permit, T> open = permit -> desk.apply(new Access(service, caller, permit, whyAbsent));
        return guard == null ? open.apply(Permit.TRUSTED) : guard.before(type, caller, open);
    }
}

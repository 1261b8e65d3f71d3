package io.rouse.shell.internal.command;

import static io.rouse.api.RouseException.Kind.TIMEOUT;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Commands;
import io.rouse.api.operator.Farm;
import io.rouse.api.operator.Instances;
import io.rouse.api.operator.Jobs;
import io.rouse.api.operator.Messages;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Page;
import io.rouse.api.operator.Progress;
import io.rouse.api.operator.Repairs;
import io.rouse.api.operator.Schedules;
import io.rouse.api.operator.Transfer;
import io.rouse.api.operator.Users;
import io.rouse.api.operator.Versions;
import io.rouse.shell.internal.output.Console;
import io.rouse.shell.internal.output.Output;
import io.rouse.shell.internal.output.Table;
import io.rouse.shell.internal.output.Text;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** One run of a command: the operator service as its caller sees it, and where the answer goes. */
record Call(Operations operations, Caller caller, Console console, Output out) {
    Instances instances() {
        return operations.instances(caller);
    }

    Messages messages() {
        return operations.messages(caller);
    }

    Commands commands() {
        return operations.commands(caller);
    }

    Jobs jobs() {
        return operations.jobs(caller);
    }

    Versions versions() {
        return operations.versions(caller);
    }

    Repairs repairs() {
        return operations.repairs(caller);
    }

    Schedules schedules() {
        return operations.schedules(caller);
    }

    Farm farm() {
        return operations.farm(caller);
    }

    Users users() {
        return operations.users(caller);
    }

    Transfer transfer() {
        return operations.transfer(caller);
    }

    <T> void print(Page<T> page, Table<T> table, String ifEmpty) {
        out.list(page.items(), table, ifEmpty);
        out.warn(page.warnings());
    }

    /** Reports a change that has no view of its own. */
    void changed(String kind, String name, String change, String sentence) {
        out.value(new TreeMap<>(Map.of(kind, name, "change", change)), sentence);
    }

    /** Shows how far a long call has come, and ends it if the caller has left. */
    Progress progress(String verb) {
        return (done, total) -> {
            if (Thread.currentThread().isInterrupted()) {
                throw new RouseException(TIMEOUT, "Stopped.", new InterruptedException());
            }
            out.progress(String.format(Locale.ROOT, "%s %,d of %,d", verb, done, total));
        };
    }

    /** Returns only if a person says yes. */
    void confirm(String action) {
        if (!console.isInteractive()) {
            throw WorkflowCommand.invalid(
                    "This would " + action
                            + ", and cannot be undone. There is no terminal to ask on: add --yes to go ahead, or --dry-run to see more.");
        }
        String answer = console.ask(Text.safe("This will " + action + ", and cannot be undone. Go ahead? [y/N] "));
        if (!answer.strip().matches("(?i)y|yes")) {
            throw WorkflowCommand.invalid("Nothing was changed.");
        }
    }

    /** Waits for an answer, until the caller leaves. */
    <T> T await(CompletableFuture<T> answer, String ifInterrupted) {
        try {
            return answer.get();
        } catch (InterruptedException e) {
            answer.cancel(false);
            throw new RouseException(TIMEOUT, "Stopped waiting. " + ifInterrupted, e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RouseException refusal ? refusal : new IllegalStateException(e.getCause());
        }
    }
}

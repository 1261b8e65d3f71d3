package io.rouse.spi.lifecycle;

import io.rouse.api.Status;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Outcome;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.State;
import io.rouse.spi.store.Update;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides what each command does to an instance in each status. It is a pure function. */
public final class Lifecycle {
    private Lifecycle() {}

    /** The verdict holds once the update, if there is one, is committed. */
    public record Decision(Verdict verdict, @Nullable Update update) {}

    /** The instance is null if it has been deleted. */
    public static Decision decide(@Nullable Instance instance, Command command, Instant now) {
        Order order = command.order();
        if (instance == null) {
            Outcome outcome = order.kind() == CommandKind.DELETE ? Outcome.DONE : Outcome.REFUSED;
            return new Decision(new Verdict(outcome, null, "Instance " + command.instanceId() + " was deleted."), null);
        }
        if (command.number() <= instance.state().lastCommand()) {
            return new Decision(new Verdict(Outcome.DONE, instance.state().status(), null), null);
        }
        State state = instance.state().withLastCommand(command.number());
        Status status = state.status();
        if (state.isMoved() && order.kind() != CommandKind.DELETE) {
            return nothing(instance, Outcome.REFUSED, "has been moved to another store. Send the command there");
        }
        if (status.isFinished() && order.kind() != CommandKind.DELETE) {
            boolean satisfied = (order.kind() == CommandKind.CANCEL && status == Status.CANCELED)
                    || (order.kind() == CommandKind.TERMINATE && status == Status.TERMINATED);
            return satisfied
                    ? nothing(instance, Outcome.UNCHANGED, "is already " + status.label())
                    : nothing(
                            instance,
                            Outcome.REFUSED,
                            "has ended as " + status.label() + ", so " + verb(order) + " cannot apply");
        }
        return switch (order.kind()) {
            case SUSPEND ->
                status == Status.SUSPENDED
                        ? nothing(instance, Outcome.UNCHANGED, "is already suspended")
                        : change(
                                instance,
                                state.suspended(SuspendedBy.USER, by("Suspended", order)),
                                Update.Effects.NONE);
            case RESUME ->
                status == Status.SUSPENDED
                        ? change(instance, resumed(instance, state, now), Update.Effects.NONE)
                        : nothing(instance, Outcome.UNCHANGED, "is " + status.label() + ", not suspended");
            case CANCEL -> cancel(instance, state, order, now);
            case TERMINATE -> {
                String reason = by("Terminated", order);
                yield change(instance, state.finished(Status.TERMINATED, reason), ending(instance, order, reason));
            }
            case DELETE -> delete(instance, order);
        };
    }

    /** What a parent that is canceled or terminated passes on to its children. */
    public static Order cascade(Instance parent, CommandKind kind, Caller caller) {
        return new Order(kind, false, caller, "follows its parent " + parent.id());
    }

    private static State resumed(Instance instance, State state, Instant now) {
        Instant due = state.due();
        if (instance.holder() != null) {
            return state.running();
        }
        return due != null && !due.isAfter(now) ? state.runnable(now) : state.waiting(due, state.waitsFor());
    }

    private static Decision cancel(Instance instance, State state, Order order, Instant now) {
        if (state.cancelRequested() && state.status() != Status.SUSPENDED) {
            return nothing(instance, Outcome.UNCHANGED, "is already being canceled");
        }
        State next = instance.holder() == null ? state.runnable(now) : state.running();
        // A second cancel must spare the children that the body started to clean up.
        Order cascade = state.cancelRequested() ? null : cascade(instance, CommandKind.CANCEL, order.caller());
        return change(instance, next.withCancelRequested(true), effects(List.of(), cascade));
    }

    private static Decision delete(Instance instance, Order order) {
        Status status = instance.state().status();
        if (!status.isFinished() && !order.force()) {
            return nothing(instance, Outcome.REFUSED, "is " + status.label() + ". End it first, or delete it by force");
        }
        Update.Effects effects =
                status.isFinished() ? Update.Effects.NONE : ending(instance, order, by("Deleted", order));
        return new Decision(
                new Verdict(Outcome.DONE, null, null), new Update(instance, List.of(), new Update.Delete(), effects));
    }

    private static Update.Effects ending(Instance instance, Order order, String reason) {
        return effects(
                ChildResults.of(instance, Status.TERMINATED, reason, null),
                cascade(instance, CommandKind.TERMINATE, order.caller()));
    }

    private static Update.Effects effects(List<Update.Outgoing> signals, @Nullable Order cascade) {
        return new Update.Effects(Map.of(), Map.of(), List.of(), signals, cascade);
    }

    private static Decision change(Instance instance, State next, Update.Effects effects) {
        // The holder keeps an unfinished instance until its running step is recorded.
        Update.Transition transition =
                instance.holder() == null || next.status().isFinished()
                        ? Update.Release.of(instance, next)
                        : new Update.Keep(next);
        return new Decision(
                new Verdict(Outcome.DONE, next.status(), null), new Update(instance, List.of(), transition, effects));
    }

    private static Decision nothing(Instance instance, Outcome outcome, String why) {
        return new Decision(
                new Verdict(outcome, instance.state().status(), "Instance " + instance.id() + " " + why + "."), null);
    }

    private static String verb(Order order) {
        return order.kind().name().toLowerCase(Locale.ROOT);
    }

    private static String by(String done, Order order) {
        return done + " by " + order.caller().name() + (order.reason() == null ? "" : ": " + order.reason());
    }
}

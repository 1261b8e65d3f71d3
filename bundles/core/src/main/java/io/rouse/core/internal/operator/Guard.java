package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Grant;
import io.rouse.api.operator.Role;
import io.rouse.api.operator.Spelling;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stands before each operation of a caller who is not trusted, and admits it only with the role that it needs. */
record Guard(Roster roster, Refusals refusals, Set<Role> vouched) {
    /** Grants are looked up at each call, so whoever keeps the desk does not keep a revoked one. */
    <T> T before(Class<T> desk, Caller caller, Function<Permit, T> open) {
        String prefix = desk.getSimpleName().toLowerCase(Locale.ROOT) + ".";
        return desk.cast(Proxy.newProxyInstance(
                desk.getClassLoader(), new Class<?>[] {desk}, (proxy, method, arguments) -> {
                    Object target = method.getDeclaringClass() == Object.class
                            ? this
                            : open.apply(admit(caller, prefix + method.getName(), arguments));
                    try {
                        return method.invoke(target, arguments);
                    } catch (InvocationTargetException e) {
                        throw Objects.requireNonNull(e.getCause());
                    }
                }));
    }

    private Permit admit(Caller caller, String operation, Object @Nullable [] arguments) {
        Need need = Need.of(operation);
        Rights held = rights(caller.name());
        Permit permit = new Permit(held.as(need.role()), held.toPayloads(), (store, workflow, where) -> {
            String why = caller.name() + " lacks the role " + Spelling.label(need.role()) + where + ".";
            Attempt attempt = Attempt.of(operation, arguments == null ? List.of() : Arrays.asList(arguments));
            refusals.note(caller, attempt, store, workflow, why);
            return new RouseException(
                    RouseException.Kind.DENIED, why + " An administrator can give it with workflow:grant.");
        });
        if (need.unlimited() && !permit.rights().isUnlimited()) {
            throw permit.denial().of(null, null, " for all stores and workflows");
        }
        if (permit.rights().isEmpty()) {
            throw permit.denial().of(null, null, "");
        }
        return permit;
    }

    Rights rights(String caller) {
        // With no look-up, so that an administrator can still ask why the store "default" is away.
        if (vouched.contains(Role.ADMINISTRATOR)) {
            return Rights.all(caller);
        }
        return new Rights(Stream.concat(
                        vouched.stream().map(role -> Grant.of(caller, role)), roster.grantsOf(caller).stream())
                .toList());
    }
}

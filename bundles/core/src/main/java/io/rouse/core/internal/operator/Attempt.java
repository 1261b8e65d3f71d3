package io.rouse.core.internal.operator;

import io.rouse.api.Address;
import io.rouse.api.Start;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Grant;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Spelling;
import io.rouse.spi.payload.Limits;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a caller tried, as the audit trail tells it if it is refused. It holds no payload and no password.
 *
 * @param id the instance's, if it named just one
 * @param target the ids, filter or name that it gave
 */
record Attempt(
        String action,
        @Nullable String id,
        String target,
        @Nullable String reason) {
    private static final int LONGEST = 255;
    private static final Set<String> BY_ID =
            Set.of("instances.show", "instances.history", "instances.settled", "repairs.retry");

    static Attempt of(String operation, List<?> arguments) {
        Object first = arguments.isEmpty() ? null : arguments.get(0);
        if (first instanceof Instruction instruction) {
            String kind = Spelling.label(instruction.kind());
            Object target = arguments.get(1);
            return new Attempt(
                    operation.endsWith(".preview") ? "preview-" + kind : kind,
                    target instanceof List<?> ids && ids.size() == 1 ? brief(ids.get(0)) : null,
                    brief(target),
                    instruction.reason() == null ? null : brief(instruction.reason()));
        } else if (first instanceof Start start) {
            return new Attempt("start", start.id() == null ? null : brief(start.id()), brief(start.workflow()), null);
        } else if (first instanceof Address.Id address) {
            return new Attempt("signal", brief(address.id()), brief(address.id()), null);
        } else if (first instanceof Address.Key address) {
            return new Attempt("signal", null, brief(address.workflow()), null);
        }
        String target =
                first instanceof String || first instanceof Filter || first instanceof Grant ? brief(first) : "";
        return new Attempt(operation, BY_ID.contains(operation) ? target : null, target, null);
    }

    private static String brief(@Nullable Object value) {
        String text = String.valueOf(value);
        return Limits.storable(text.substring(0, Math.min(text.length(), LONGEST)));
    }
}

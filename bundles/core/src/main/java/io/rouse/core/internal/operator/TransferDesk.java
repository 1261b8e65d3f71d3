package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Transfer;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Rounds;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.payload.JsonForm;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Exports and imports. */
final class TransferDesk implements Transfer {
    private final Access access;
    private final JsonForm form;
    private final Rounds firing;

    TransferDesk(Access access, JsonForm form, Rounds firing) {
        this.access = access;
        this.form = form;
        this.firing = firing;
    }

    @Override
    public Summary export(Filter filter, Mode mode, OutputStream out) {
        boolean move = mode != Mode.COPY;
        List<String> names = filter.values("store");
        if (names.size() > 1) {
            throw Errors.invalid("An export holds one store. Make one for each.");
        }
        OpenStore store = access.store(names.isEmpty() ? null : names.get(0));
        if (move) {
            access.require(store, null);
        }
        Filter inStore = names.isEmpty() ? filter.and("store", StoreDefinition.DEFAULT) : filter;
        try {
            return audited(
                    store,
                    move ? "move" : "export",
                    ": " + filter,
                    () -> new Export(access, store, form, out).write(inStore, mode));
        } catch (UncheckedIOException e) {
            throw new RouseException(
                    RouseException.Kind.UNAVAILABLE,
                    "The export could not be written: " + Errors.describe(Objects.requireNonNull(e.getCause()))
                            + (move ? ". Nothing is lost: repeat the move." : "."),
                    e);
        }
    }

    @Override
    public Summary restore(InputStream in, @Nullable String storeName) {
        OpenStore store = access.store(storeName);
        access.require(store, null);
        Summary summary = audited(store, "import", "", () -> new Import(access, store, form).read(in));
        firing.wake(store);
        return summary;
    }

    /** One that breaks off is noted too, since it may have carried all but its last line. */
    private Summary audited(OpenStore store, String action, String scope, Supplier<Summary> transfer) {
        String outcome = "broken off by an error";
        try {
            Summary summary = transfer.get();
            outcome = words(summary);
            return summary;
        } finally {
            access.trail().note(store, action, null, null, outcome + scope);
        }
    }

    private static String words(Summary summary) {
        return Typed.count(summary.instances(), "instance") + " and " + Typed.count(summary.schedules(), "schedule");
    }
}

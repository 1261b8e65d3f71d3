package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every discovery strategy promises. Each test has its own instance of this class, and so its own strategy. */
@Timeout(60)
public abstract class DiscoveryContract {
    private final List<Discovery.Watch> watches = new ArrayList<>();

    /** The strategy, the same at each call. */
    protected abstract Discovery discovery();

    /**
     * Does what a user would do to define a store, or to move it to another database. Both names are plain words, and
     * the name under which the store is reported must contain the first.
     */
    protected abstract void define(String store, String database) throws IOException;

    protected abstract void remove(String store) throws IOException;

    @AfterEach
    final void closeWatches() {
        watches.forEach(Discovery.Watch::close);
    }

    @Test
    final void itHasAName() {
        assertThat(discovery().name()).isNotBlank();
    }

    @Test
    final void itReportsEvenIfItFindsNothing() {
        Reports reports = watch();

        eventually().until(() -> !reports.all.isEmpty());
        assertThat(reports.latest("orders")).isEmpty();
    }

    @Test
    final void itReportsWhatWasThereBeforeTheWatchAndWhereFrom() throws IOException {
        define("orders", "first");

        assertThat(watch().await("orders").source()).isNotBlank();
    }

    @Test
    final void eachReportHoldsAllThatItFinds() throws IOException {
        Reports reports = watch();
        define("orders", "first");
        StoreDefinition orders = reports.await("orders");

        define("billing", "second");

        reports.await("billing");
        assertThat(reports.latest("orders")).contains(orders);
    }

    @Test
    final void itReportsAChange() throws IOException {
        define("orders", "first");
        Reports reports = watch();
        StoreDefinition before = reports.await("orders");

        define("orders", "elsewhere");

        eventually()
                .until(() -> reports.latest("orders")
                        .filter(now -> !now.equals(before))
                        .isPresent());
    }

    @Test
    final void itReportsARemoval() throws IOException {
        define("orders", "first");
        define("billing", "second");
        Reports reports = watch();
        reports.await("orders");

        remove("orders");

        eventually()
                .until(() -> reports.latest("orders").isEmpty()
                        && reports.latest("billing").isPresent());
    }

    @Test
    final void reportsOfABurstOfChangesComeOneAtATimeAndEndWithTheLast() throws IOException {
        Reports reports = watch();
        List<String> names = IntStream.range(10, 30).mapToObj(i -> "store" + i).toList();

        for (String name : names) {
            define(name, name);
        }

        eventually()
                .until(() ->
                        names.stream().allMatch(name -> reports.latest(name).isPresent()));
        assertThat(reports.overlapped).isFalse();
    }

    @Test
    final void aClosedWatchIsSilentAndANewOneStartsAfresh() throws IOException {
        define("orders", "first");
        Reports closed = watch();
        closed.await("orders");
        watches.remove(0).close();

        define("billing", "second");

        Reports fresh = watch();
        fresh.await("billing");
        assertThat(fresh.latest("orders")).isPresent();
        assertThat(closed.latest("billing")).isEmpty();
    }

    private Reports watch() {
        Reports reports = new Reports();
        watches.add(discovery().watch(reports));
        return reports;
    }

    private static final class Reports implements Consumer<Findings> {
        final List<Findings> all = new CopyOnWriteArrayList<>();
        final AtomicBoolean overlapped = new AtomicBoolean();
        private final AtomicInteger reporting = new AtomicInteger();

        @Override
        public void accept(Findings findings) {
            overlapped.compareAndSet(false, reporting.incrementAndGet() > 1);
            all.add(findings);
            reporting.decrementAndGet();
        }

        Optional<StoreDefinition> latest(String store) {
            Findings last = all.isEmpty() ? Findings.NONE : all.get(all.size() - 1);
            return last.stores().stream()
                    .filter(found -> found.name().contains(store))
                    .findAny();
        }

        StoreDefinition await(String store) {
            return eventually().until(() -> latest(store), Optional::isPresent).orElseThrow();
        }
    }
}

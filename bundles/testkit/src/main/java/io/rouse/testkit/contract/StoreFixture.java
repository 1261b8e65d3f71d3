package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.Claim;
import io.rouse.spi.store.Claimed;
import io.rouse.spi.store.InstanceQueries;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.InstanceWriter.Created;
import io.rouse.spi.store.InstanceWriter.Sent;
import io.rouse.spi.store.Update;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a workflow, ids and nodes of its own in the shared store. */
abstract class StoreFixture {
    static final Duration LONG = Duration.ofHours(1);
    /** Text that breaks careless quoting, patterns, array literals and encodings. */
    static final String ODD = "o'q\"u%o_t\\e {a,b} $1 ? ;-- NULL ñ日本🙂";

    final SharedStore suite;
    final InstanceStore store;
    final InstanceQueries queries;
    final String prefix = UUID.randomUUID() + "-";
    final WorkflowKey workflow = new WorkflowKey(prefix + "order", 1);
    final WorkflowKey secondVersion = new WorkflowKey(workflow.name(), 2);
    final WorkflowKey otherWorkflow = new WorkflowKey(prefix + "refund", 1);
    final Instant past;
    final Instant future;
    final UUID node;

    private final List<UUID> joined = new CopyOnWriteArrayList<>();
    private final AtomicInteger ids = new AtomicInteger();

    StoreFixture(SharedStore suite) {
        this.suite = suite;
        store = suite.store();
        queries = store.queries();
        past = store.now().minus(LONG);
        future = store.now().plus(LONG);
        store.catalogue()
                .register(Stream.of(workflow, secondVersion, otherWorkflow)
                        .map(key -> new Catalogue.Listing(key, ""))
                        .toList());
        node = join(LONG);
    }

    @AfterEach
    final void leave() {
        joined.forEach(store.leases()::leave);
    }

    final UUID join(Duration period) {
        UUID id = UUID.randomUUID();
        store.leases().join(id, period, "a node");
        joined.add(id);
        return id;
    }

    /** An instance from an hour ago that is not stored yet. */
    final Instance draft(WorkflowKey key, State state, @Nullable UUID holder) {
        return Instance.create(prefix + ids.incrementAndGet(), key, state, holder, null, past);
    }

    final Instance named(String id) {
        return Instance.create(id, workflow, asleep(), null, null, past);
    }

    final Instance childOf(Instance parent, boolean attached, State state) {
        Instance.Parent link = new Instance.Parent(parent.run(), attached);
        return Instance.create(prefix + ids.incrementAndGet(), otherWorkflow, state, null, link, past);
    }

    final Instance stored(Instance instance) {
        return stored(snapshot(instance));
    }

    final Instance stored(Snapshot snapshot) {
        assertThat(done(store.create(snapshot))).isEqualTo(Created.CREATED);
        return snapshot.instance();
    }

    final Instance stored(State state) {
        return stored(draft(workflow, state, null));
    }

    final List<Instance> storedDue(WorkflowKey key, int count) {
        List<Instance> all =
                Stream.generate(() -> draft(key, due(past), null)).limit(count).toList();
        Waits.all(all.stream().map(instance -> store.create(snapshot(instance))).toList());
        return all;
    }

    final Instance held() {
        return heldBy(node);
    }

    final Instance heldBy(UUID holder) {
        return stored(draft(workflow, running(), holder));
    }

    final Instance current(Instance instance) {
        return queries.find(instance.id()).orElseThrow();
    }

    final Snapshot read(Instance instance) {
        return queries.read(instance.run(), 0, 0).orElseThrow();
    }

    final Sent.Result send(Instance to, String key) {
        return done(store.send(to.id(), signal(key))).result();
    }

    final OptionalLong tryTo(Update update) {
        return done(store.update(update));
    }

    /** Applies an update that must be accepted. */
    final void commit(Update update) {
        assertThat(tryTo(update)).isPresent();
    }

    final Instance release(Instance instance, State state) {
        commit(Update.of(instance, Update.Release.of(instance, state)));
        return current(instance);
    }

    final List<Instance> claim(UUID by, int room) {
        return claim(by, new Claim(workflow, room, 0, 0));
    }

    final List<Instance> claim(UUID by, Claim... wanted) {
        return store.claim(by, List.of(wanted)).stream().map(Claimed::instance).toList();
    }

    final Entry entry(long number) {
        return new Entry(number, Entry.Kind.STEP, number, "step " + number, past, 7, bytes("result " + number));
    }

    final Update append(Instance instance, long... numbers) {
        return new Update(instance, LongStream.of(numbers).mapToObj(this::entry).toList(), null, Update.Effects.NONE);
    }

    static Snapshot snapshot(Instance instance) {
        return Snapshot.of(instance, bytes("input"));
    }

    static Message.Draft signal(String key) {
        return new Message.Draft("approve", key, bytes("payload " + key));
    }

    static State running() {
        return State.initial(Status.RUNNING, null);
    }

    static State due(Instant time) {
        return State.initial(Status.RUNNABLE, time);
    }

    static State asleep() {
        return running().waiting(null, "signal approve");
    }

    static State asleepUntil(Instant time) {
        return running().waiting(time, "a timer");
    }

    static State completed() {
        return running().finished(Status.COMPLETED, null);
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static List<String> ids(List<Instance> instances) {
        return instances.stream().map(Instance::id).toList();
    }

    static void assertRefusedForGood(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        RouseException.class,
                        error -> assertThat(error.kind()).isNotEqualTo(RouseException.Kind.UNAVAILABLE));
    }
}

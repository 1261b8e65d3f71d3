package io.rouse.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.store.Update;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

abstract class CascadePromises extends QueueFixture {
    private static final Order CANCEL = new Order(CommandKind.CANCEL, false, CALLER, "follows " + ODD);

    CascadePromises(ControlContract suite) {
        super(suite);
    }

    @Test
    void aCascadeReachesOnlyUnfinishedAttachedChildren() {
        Instance parent = held();
        Instance waiting = stored(childOf(parent, true, asleep()));
        Instance suspended = stored(childOf(parent, true, asleep().suspended(SuspendedBy.USER, "why")));
        stored(childOf(parent, false, asleep()));
        stored(childOf(parent, true, completed()));
        stored(childOf(waiting, true, asleep()));

        commit(cascade(parent, new Update.Keep(running()), List.of()));

        assertThat(received())
                .extracting(Command::run, Command::instanceId, Command::order)
                .containsExactlyInAnyOrder(
                        tuple(waiting.run(), waiting.id(), CANCEL), tuple(suspended.run(), suspended.id(), CANCEL));
    }

    @Test
    void aCascadeSparesTheChildrenOfItsOwnCommit() {
        Instance parent = held();
        Instance child = childOf(parent, true, asleep());

        commit(cascade(parent, new Update.Keep(running()), List.of(snapshot(child))));

        assertThat(current(child)).isEqualTo(child);
        assertThat(pending()).isEmpty();
    }

    @Test
    void aCascadeTakesItsPlaceAmongTheChildsCommands() {
        Instance parent = held();
        Instance child = stored(childOf(parent, true, asleep().withLastCommand(2_000_000)));
        enqueue(child, SUSPEND);

        commit(cascade(parent, Update.Release.of(parent, completed()), List.of()));
        enqueue(child, RESUME);

        assertThat(pending()).extracting(Command::order).containsExactly(SUSPEND, CANCEL, RESUME);
        assertThat(pending()).extracting(Command::number).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aParentThatIsDeletedStillCascadesAndDoesSoOnce() {
        Instance parent = held();
        stored(childOf(parent, true, asleep().withLastCommand(3_000_000)));
        Update update = cascade(parent, new Update.Delete(), List.of());

        commit(update);
        tryTo(update);

        assertThat(pending())
                .singleElement()
                .satisfies(command -> assertThat(command.number()).isGreaterThan(3_000_000));
    }

    @Test
    void aRefusedUpdateCascadesNothing() {
        Instance stale = held();
        stored(childOf(stale, true, asleep()));
        release(stale, asleep());

        assertThat(tryTo(cascade(stale, new Update.Keep(running()), List.of()))).isEmpty();
        assertThat(pending()).isEmpty();
    }

    private static Update cascade(Instance parent, Update.Transition transition, List<Snapshot> children) {
        return new Update(
                parent, List.of(), transition, new Update.Effects(Map.of(), Map.of(), children, List.of(), CANCEL));
    }
}

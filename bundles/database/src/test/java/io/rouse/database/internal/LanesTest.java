package io.rouse.database.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.database.Batch;
import io.rouse.database.Session;
import io.rouse.database.Write;
import java.util.List;
import org.junit.jupiter.api.Test;

class LanesTest {
    private final Backlog backlog = new Backlog();

    private static class Start implements Write<Boolean> {
        @Override
        public Object key() {
            return this;
        }

        @Override
        public void addTo(Batch batch, int position, Session session) {}

        @Override
        public Boolean committed() {
            return true;
        }
    }

    private static final class Step extends Start {}

    private static final class Cleanup extends Start {
        @Override
        public boolean canWait() {
            return true;
        }
    }

    @Test
    void oneLaneTakesEveryKindAtOnce() {
        add(new Start(), new Cleanup(), new Step());

        assertThat(next(new Lanes(1))).hasSize(3);
    }

    @Test
    void anotherKindBeginsBesideABatchButAFewOfItsOwnWait() {
        Lanes lanes = new Lanes(4);
        add(new Start(), new Step(), new Start());
        List<Pending<?>> first = next(lanes);
        lanes.enter(first);
        add(new Start());

        assertThat(Pending.writes(first)).hasSize(2).doesNotHaveAnyElementsOfTypes(Step.class);
        assertThat(Pending.writes(next(lanes))).singleElement().isInstanceOf(Step.class);
        assertThat(next(lanes)).isEmpty();
        lanes.leave();
        assertThat(next(lanes)).hasSize(1);
    }

    @Test
    void aWriteThatCanWaitGoesAtOnceWhenNothingElseCommits() {
        add(new Cleanup());

        assertThat(next(new Lanes(4))).hasSize(1);
    }

    private void add(Write<?>... writes) {
        for (Write<?> write : writes) {
            backlog.add(new Pending<>(write, this));
        }
    }

    private List<Pending<?>> next(Lanes lanes) {
        return backlog.take(lanes.choose(backlog.ready()));
    }
}

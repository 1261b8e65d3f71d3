package io.rouse.shell.internal.line;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Caller;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompletionTest {
    private final Completion withoutCore = new Completion(() -> {
        throw new RouseException(RouseException.Kind.UNAVAILABLE, "Core is away.");
    });

    private List<String> afterList(String typed, String... before) {
        return withoutCore.complete("list", List.of(before), typed, new Caller("ada", "shell"));
    }

    @Test
    void optionsAndTheirValuesAreOfferedInEitherSpelling() {
        assertThat(afterList("--sta")).containsExactly("--status");
        assertThat(afterList("run", "--STATUS")).containsExactlyInAnyOrder("runnable", "running");
        assertThat(afterList("--status=su")).containsExactly("--status=suspended");
        assertThat(afterList("--nonsense=")).isEmpty();
    }

    @Test
    void whatNeedsCoreIsLeftOutWhileThatIsAway() {
        assertThat(afterList("", "--store")).isEmpty();
    }
}

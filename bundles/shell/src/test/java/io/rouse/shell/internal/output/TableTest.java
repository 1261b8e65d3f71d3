package io.rouse.shell.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class TableTest {
    private static final String ID = "0b1f7c0e-8a55-4d0a-9d7e-5d1c6a3f2b90";
    private static final Table<String> TABLE = new Table<String>()
            .column("id", text -> ID)
            .extra("store", text -> "default")
            .summary("why", text -> text);

    @Test
    void withNoTerminalNothingIsCut() {
        String text = "word ".repeat(100) + "end";

        assertThat(TABLE.lines(List.of(text), 0).get(1)).isEqualTo(ID + "  default  " + text);
    }

    @Test
    void aNarrowTerminalLosesExtrasBeforeIds() {
        assertThat(TABLE.lines(List.of("waiting for the signal approve"), 60).get(1))
                .isEqualTo(ID + "  waiting for the signa…");
        assertThat(TABLE.lines(List.of("waiting"), 20).get(1)).startsWith(ID);
    }

    @Test
    void proseGoesOnUnderItsColumn() {
        Table<String> table = new Table<String>().column("n", text -> 1).prose("reason", text -> text);

        assertThat(table.lines(List.of("the store cannot be reached"), 20))
                .containsExactly("N  REASON", "1  the store cannot", "   be reached");
    }

    @Test
    void proseWithNoRoomGoesUnderItsRow() {
        Table<String> table = new Table<String>().column("id", text -> ID).prose("reason", text -> text);

        assertThat(table.lines(List.of("the store cannot be reached", ""), 40))
                .containsExactly("ID", ID, "  the store cannot be reached", ID);
    }

    @Test
    void aColumnThatMustBeWholeGoesUnderItsRowIfItWouldOverflow() {
        Table<String> table = new Table<String>().column("id", text -> ID).column("state", text -> text);

        assertThat(table.lines(List.of("expired"), 40)).containsExactly("ID", ID, "  state: expired");
    }

    @Test
    void wideCharactersTakeTwoColumns() {
        Table<String> table = new Table<String>().column("id", text -> text).column("n", text -> null);

        assertThat(table.lines(List.of("茶茶", "tea"), 0)).containsExactly("ID    N", "茶茶  -", "tea   -");
    }

    @Property(tries = 200, seed = "1")
    void anyTextFitsAndSteersNothing(
            @ForAll @StringLength(max = 200) String text, @ForAll @IntRange(min = 50, max = 150) int width) {
        Table<String> table = new Table<String>()
                .column("id", row -> ID)
                .summary("a", row -> row)
                .prose("b", row -> row);

        assertThat(table.lines(List.of(text), width)).allSatisfy(line -> {
            assertThat(Text.width(line)).isLessThanOrEqualTo(width);
            assertThat(line).doesNotContainPattern("\\p{Cc}");
        });
    }

    @Test
    void escapesAndBidiControlsAreSpelledOut() {
        String hostile = "a\033[2J" + Character.toString(0x9b) + Character.toString(0x202e) + "\r\né";

        assertThat(Text.safe(hostile)).isEqualTo("a\\u001b[2J\\u009b\\u202e\\r\\né");
    }
}

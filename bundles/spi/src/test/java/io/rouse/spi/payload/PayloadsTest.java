package io.rouse.spi.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Json;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PayloadsTest {
    record Payment(BigDecimal amount, long cents, ZonedDateTime at, Optional<String> note) {}

    private final Payloads payloads = new Payloads(new Limits(10_000, 5, 100, 20));

    @Test
    void valuesComeBackExactly() {
        Payment payment = new Payment(
                new BigDecimal("12345678901234567890.10"),
                Long.MAX_VALUE,
                ZonedDateTime.parse("2030-03-31T03:30:00.123456789+02:00[Europe/Paris]"),
                Optional.of("thé \uD83C\uDF75 \0"));

        assertThat(payloads.read(payloads.write(payment), Payment.class)).isEqualTo(payment);
    }

    @Test
    void aLargeValueIsCompressedOnlyIfItGainsMuch() {
        byte[] noise = new byte[30_000];
        new SplittableRandom(1).nextBytes(noise);
        String image = Base64.getEncoder().encodeToString(noise);
        List<String> ids = IntStream.range(0, 1000)
                .mapToObj(number -> UUID.nameUUIDFromBytes(("" + number).getBytes(StandardCharsets.UTF_8))
                        .toString())
                .toList();

        assertThat(Payloads.INTERNAL.write(image))
                .asString(StandardCharsets.UTF_8)
                .isEqualTo('"' + image + '"');
        assertThat(Payloads.INTERNAL.write(ids)).hasSizeLessThan(25_000);
        assertThat(Payloads.INTERNAL.read(Payloads.INTERNAL.write(ids), String[].class))
                .containsExactlyElementsOf(ids);
    }

    @Test
    void jsonTextPassesThroughUnchangedAlsoWhenItIsCompressed() {
        Json json = new Json("{\"n\": 1.10, \"text\": \"" + "a".repeat(9000) + "\"}");

        assertThat(payloads.write(json).length).isLessThan(500);
        assertThat(payloads.read(payloads.write(json), Json.class)).isEqualTo(json);
    }

    @Test
    void aByteOrderMarkBeforeJsonTextIsDropped() {
        assertThat(Payloads.text(payloads.write(new Json("\uFEFF{\"a\":1}\r\n"))))
                .isEqualTo("{\"a\":1}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{a:1}", "{\"a\":1} x", "1 2", "{\"a\":1,\"a\":2}", "[1,", "\"open"})
    void brokenOrAmbiguousJsonIsRefusedInOneLine(String text) {
        assertThatThrownBy(() -> payloads.write(new Json(text)))
                .hasMessageStartingWith("The text is not valid JSON")
                .hasMessageNotContainingAny("\n", "Source");
    }

    @Test
    void aFractionIsNotCutToFitAWholeNumber() {
        assertThatThrownBy(() -> payloads.check(payloads.write(new Json("{\"cents\":19.99}")), Payment.class))
                .hasMessageContaining("cents");
    }

    @Test
    void eachLimitIsNamedWhenItIsPassed() {
        Object deep = List.of(List.of(List.of(List.of(List.of(List.of(1))))));

        assertThatThrownBy(() -> payloads.write("a".repeat(10_000))).hasMessageContaining("limit.payload");
        assertThatThrownBy(() -> payloads.write(List.of("a".repeat(20_000)))).hasMessageContaining("limit.payload");
        assertThatThrownBy(() -> payloads.write(deep)).hasMessageContaining("limit.nesting");
        assertThatThrownBy(() -> payloads.write(new Json("[[[[[[1]]]]]]"))).hasMessageContaining("limit.nesting");
        assertThatThrownBy(() -> Limits.DEFAULTS.name("An id", "a".repeat(256))).hasMessageContaining("limit.name");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "a\nb", "\u001b[2J", "a\0", "\uD83C"})
    void namesMustBePrintable(String name) {
        assertThatThrownBy(() -> Limits.DEFAULTS.name("An id", name)).hasMessageStartingWith("An id must");
    }

    enum Size {
        LARGE;

        @Override
        public String toString() {
            return "A text for people, which may change";
        }
    }

    static final class Basket {
        private final List<String> items = new ArrayList<>();
        public Size size;

        public List<String> getItems() {
            return items;
        }
    }

    @Test
    void aFinalFieldComesBackAndAConstantIsStoredByItsName() {
        Basket basket = new Basket();
        basket.getItems().add("tea");
        basket.size = Size.LARGE;

        byte[] stored = Payloads.INTERNAL.write(basket);

        assertThat(Payloads.text(stored)).contains("\"LARGE\"");
        assertThat(Payloads.INTERNAL.read(stored, Basket.class))
                .usingRecursiveComparison()
                .isEqualTo(basket);
    }
}

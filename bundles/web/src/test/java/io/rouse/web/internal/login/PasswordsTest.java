package io.rouse.web.internal.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PasswordsTest {
    private Instant now = Instant.parse("2027-01-01T00:00:00Z");
    private String right = "right";
    private int asked;
    private final Passwords passwords = new Passwords(
            login -> {
                asked++;
                return login.password().equals(right) ? Optional.of(Set.of("admin")) : Optional.empty();
            },
            () -> now);

    @Test
    void aSuccessIsRememberedOnlyBriefly() {
        assertThat(accepts("right")).isTrue();
        right = "changed";
        assertThat(accepts("right")).isTrue();
        assertThat(asked).isEqualTo(1);

        now = now.plus(Passwords.REMEMBERED);
        assertThat(accepts("right")).isFalse();
    }

    @Test
    void guessesPauseANameForATimeThatDoubles() {
        guess();
        assertThatThrownBy(() -> accepts("right")).hasMessageContaining("in 1 s");
        now = now.plusSeconds(1);
        assertThat(accepts("another")).isFalse();
        assertThatThrownBy(() -> accepts("right")).hasMessageContaining("in 2 s");
        now = now.plusSeconds(2);
        assertThat(accepts("right")).isTrue();
    }

    @Test
    void aGuesserCannotLockTheOwnerOut() {
        assertThat(accepts("right")).isTrue();
        now = now.plus(Passwords.REMEMBERED);
        guess();
        assertThat(accepts("right")).isTrue();
    }

    private void guess() {
        for (int i = 0; i < Passwords.FREE_FAILURES; i++) {
            assertThat(accepts("guess " + i)).isFalse();
        }
    }

    private boolean accepts(String password) {
        return passwords.check(new Credential.Password("ann", password)).isPresent();
    }
}

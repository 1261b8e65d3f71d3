package io.rouse.web.internal.login;

import io.rouse.web.internal.http.Problem;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Checks passwords against a realm. It remembers a success briefly, because a realm is slow, and makes guessing slow
 * without holding a thread: after a few failures a name is refused unheard, for a time that doubles.
 */
public final class Passwords {
    static final Duration REMEMBERED = Duration.ofSeconds(2);
    static final int FREE_FAILURES = 5;
    static final Duration LONGEST_PAUSE = Duration.ofSeconds(64);
    private static final Duration FORGIVEN = Duration.ofMinutes(15);
    // Names share a fixed number of tallies, so that a flood of names can neither fill memory nor clear a tally.
    private static final int TALLIES = 1024;

    private final Realm realm;
    private final InstantSource time;
    private final Map<String, Success> successes = new ConcurrentHashMap<>();
    private final List<Tally> tallies =
            Stream.generate(Tally::new).limit(TALLIES).toList();

    private record Success(Set<String> roles, Instant until) {}

    public Passwords(Realm realm, InstantSource time) {
        this.realm = realm;
        this.time = time;
    }

    /** The user's roles, or empty if the login is wrong. Throws {@link Problem} while the name must pause. */
    Optional<Set<String>> check(Credential.Password login) {
        String digest = login.digest();
        Optional<Set<String>> remembered = remembered(digest);
        if (remembered.isPresent()) {
            return remembered;
        }
        int name = login.user().strip().toLowerCase(Locale.ROOT).hashCode();
        Tally tally = tallies.get(Math.floorMod(name, TALLIES));
        synchronized (tally) {
            return remembered(digest).or(() -> ask(login, digest, tally));
        }
    }

    private Optional<Set<String>> remembered(String digest) {
        return Optional.ofNullable(successes.get(digest))
                .filter(success -> time.instant().isBefore(success.until()))
                .map(Success::roles);
    }

    private Optional<Set<String>> ask(Credential.Password login, String digest, Tally tally) {
        // A password that was right last time is no guess, so a guesser cannot lock its owner out.
        if (!successes.containsKey(digest)) {
            tally.refuseIfPaused(time.instant());
        }
        Optional<Set<String>> roles;
        try {
            roles = realm.roles(login);
        } catch (RuntimeException e) {
            // One realm may have refused it before another broke down, and that is an answer to a guess.
            tally.fail(digest, time.instant());
            throw e;
        }
        if (roles.isPresent()) {
            successes.put(digest, new Success(roles.get(), time.instant().plus(REMEMBERED)));
        } else {
            successes.remove(digest);
            tally.fail(digest, time.instant());
        }
        return roles;
    }

    private static final class Tally {
        private int failures;
        private String lastGuess = "";
        private Instant pausedUntil = Instant.EPOCH;

        void refuseIfPaused(Instant now) {
            if (now.isBefore(pausedUntil)) {
                long seconds =
                        Duration.between(now, pausedUntil).plusMillis(999).toSeconds();
                throw new Problem(
                        Problem.Kind.SLOW_DOWN,
                        "Too many logins have failed for this user. Try again in " + seconds + " s.",
                        Map.of("Retry-After", Long.toString(seconds)));
            }
        }

        void fail(String guess, Instant now) {
            // A program that repeats an old password learns nothing by it.
            if (guess.equals(lastGuess)) {
                return;
            }
            lastGuess = guess;
            failures = now.isAfter(pausedUntil.plus(FORGIVEN)) ? 1 : failures + 1;
            long seconds = failures < FREE_FAILURES ? 0 : 1L << Math.min(failures - FREE_FAILURES, 30);
            pausedUntil = now.plusSeconds(Math.min(seconds, LONGEST_PAUSE.toSeconds()));
        }
    }
}

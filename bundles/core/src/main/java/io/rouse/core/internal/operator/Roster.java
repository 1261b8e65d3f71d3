package io.rouse.core.internal.operator;

import io.rouse.api.operator.Grant;
import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Shelf;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The farm's users and grants, as this node knows them. */
final class Roster {
    private final FreshCopy<Map<String, User>> users;
    private final FreshCopy<Map<String, List<Grant>>> grants;
    /** By user, a quick digest of the hash and the password that last matched it: the slow hash is for guesses. */
    private final Map<String, String> matched = new ConcurrentHashMap<>();

    record User(String name, PasswordHash password, String createdBy, Instant created) {
        static Shelf<User> in(OpenStore store) {
            return new Shelf<>(store, "user", User.class);
        }
    }

    /** The grants of one holder. */
    record Held(List<Grant> grants) {
        static Shelf<Held> in(OpenStore store) {
            return new Shelf<>(store, "grant", Held.class);
        }

        static List<Grant> all(OpenStore store) {
            return in(store).list().stream()
                    .flatMap(held -> held.grants().stream())
                    .toList();
        }
    }

    Roster(ManagementService service) {
        users = new FreshCopy<>(
                service, store -> User.in(store).list().stream().collect(Collectors.toMap(User::name, user -> user)));
        grants = new FreshCopy<>(
                service, store -> Held.all(store).stream().collect(Collectors.groupingBy(Grant::holder)));
    }

    List<Grant> grantsOf(String holder) {
        return grants.get().getOrDefault(holder, List.of());
    }

    boolean knows(String name) {
        return users.get().containsKey(name) || grants.get().containsKey(name);
    }

    boolean accepts(String name, String password) {
        Map<String, User> all = users.get();
        if (all.isEmpty()) {
            return false;
        }
        User user = all.get(name);
        // An unknown name takes as long as a wrong password.
        PasswordHash stored = (user == null ? all.values().iterator().next() : user).password();
        String quick = TokenRing.hash(stored.hash() + password);
        boolean right = quick.equals(matched.get(name)) || stored.matches(password);
        if (!right || user == null) {
            return false;
        }
        matched.put(name, quick);
        return true;
    }

    void forget() {
        users.forget();
        grants.forget();
    }
}

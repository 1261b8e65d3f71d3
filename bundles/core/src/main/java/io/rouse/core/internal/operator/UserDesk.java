package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Spelling;
import io.rouse.api.operator.Users;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.payload.Limits;
import java.util.List;

/** Makes, lists and deletes users. */
final class UserDesk implements Users {
    private static final int SHORTEST_PASSWORD = 12;
    private static final int LONGEST_PASSWORD = 1000;

    private final Access access;
    private final Roster roster;

    UserDesk(Access access, Roster roster) {
        this.access = access;
        this.roster = roster;
    }

    @Override
    public void create(String name, String password) {
        if (checked(name).contains(":") || !name.equals(name.strip())) {
            throw Errors.invalid("A user's name cannot hold a colon, or begin or end with a space.");
        }
        OpenStore store = access.store(null);
        Roster.User user = new Roster.User(
                name, hashed(password), access.caller().name(), store.store().now());
        if (!Roster.User.in(store).add(name, user)) {
            throw Errors.conflict("There is already a user \"" + name + "\".");
        }
        changed(store, "user-create", name);
    }

    @Override
    public List<View> list() {
        return Roster.User.in(access.store(null)).list().stream()
                .map(user -> new View(user.name(), user.createdBy(), user.created()))
                .toList();
    }

    @Override
    public void setPassword(String name, String password) {
        OpenStore store = access.store(null);
        PasswordHash hash = hashed(password);
        if (Roster.User.in(store)
                .change(checked(name), user -> new Roster.User(name, hash, user.createdBy(), user.created()))
                .isEmpty()) {
            throw unknown(name);
        }
        changed(store, "user-password", name);
    }

    @Override
    public void delete(String name) {
        OpenStore store = access.store(null);
        if (Roster.User.in(store).get(checked(name)).isEmpty()) {
            throw unknown(name);
        }
        // The grants go first, so that a failure in between leaves none for a later user of this name.
        Roster.Held.in(store).delete(name);
        Roster.User.in(store).delete(name);
        changed(store, "user-delete", name);
    }

    private static String checked(String name) {
        return Limits.DEFAULTS.name("A user's name", name);
    }

    private static PasswordHash hashed(String password) {
        if (password.length() < SHORTEST_PASSWORD || password.length() > LONGEST_PASSWORD) {
            throw Errors.invalid("A password has " + SHORTEST_PASSWORD + " to " + LONGEST_PASSWORD + " characters.");
        }
        return PasswordHash.of(password);
    }

    private RouseException unknown(String name) {
        return Errors.notFound(
                Spelling.unknown("user", name, list().stream().map(View::name).toList()));
    }

    private void changed(OpenStore store, String action, String name) {
        roster.forget();
        access.trail().note(store, action, null, null, "user " + name);
    }
}

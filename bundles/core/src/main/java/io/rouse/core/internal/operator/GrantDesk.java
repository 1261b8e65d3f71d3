package io.rouse.core.internal.operator;

import io.rouse.api.operator.Grant;
import io.rouse.api.operator.Grants;
import io.rouse.api.operator.Role;
import io.rouse.api.operator.Spelling;
import io.rouse.api.operator.Tokens;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Shelf;
import io.rouse.spi.payload.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives, lists and revokes grants. */
final class GrantDesk implements Grants {
    private final Access access;
    private final Roster roster;

    GrantDesk(Access access, Roster roster) {
        this.access = access;
        this.roster = roster;
    }

    @Override
    public Grant add(Grant typed) {
        OpenStore store = access.store(null);
        Grant grant = checked(store, typed);
        Shelf<Roster.Held> shelf = Roster.Held.in(store);
        boolean stored = false;
        while (!stored) {
            stored = shelf.add(grant.holder(), new Roster.Held(List.of(grant)))
                    || shelf.change(grant.holder(), held -> with(held, grant)).isPresent();
        }
        changed(store, "grant", grant);
        return grant;
    }

    @Override
    public List<Grant> list() {
        return Roster.Held.all(access.store(null));
    }

    @Override
    public List<Grant> revoke(String holder, @Nullable Role role) {
        OpenStore store = access.store(null);
        List<Grant> revoked = new ArrayList<>();
        Roster.Held.in(store).change(holder(holder), held -> {
            revoked.clear();
            held.grants().stream()
                    .filter(grant -> role == null || grant.role() == role)
                    .forEach(revoked::add);
            return new Roster.Held(held.grants().stream()
                    .filter(grant -> !revoked.contains(grant))
                    .toList());
        });
        if (revoked.isEmpty()) {
            throw Errors.notFound(holder + " has no grant" + (role == null ? "" : " as " + Spelling.label(role))
                    + ". workflow:grants lists them.");
        }
        revoked.forEach(grant -> changed(store, "revoke", grant));
        return revoked;
    }

    private Grant checked(OpenStore store, Grant typed) {
        String holder = holder(typed.holder());
        if (holder.startsWith(Tokens.CALLER_PREFIX)) {
            List<String> tokens = TokenRing.Stored.in(store).list().stream()
                    .map(token -> Tokens.CALLER_PREFIX + token.name())
                    .toList();
            if (!tokens.contains(holder)) {
                throw Errors.notFound(Spelling.unknown("token", holder, tokens));
            }
        }
        Limits limits = access.node().settings().limits();
        return new Grant(
                holder,
                typed.role(),
                typed.stores().stream()
                        .map(name -> access.storeName(limits.name("A store's name", name)))
                        .toList(),
                typed.workflows().stream()
                        .map(name -> limits.name("A workflow's name", name))
                        .toList(),
                typed.payloads());
    }

    private static String holder(String name) {
        return Limits.DEFAULTS.name("A user's name", name);
    }

    private static Roster.Held with(Roster.Held held, Grant grant) {
        return new Roster.Held(Stream.concat(held.grants().stream(), Stream.of(grant))
                .distinct()
                .toList());
    }

    private void changed(OpenStore store, String action, Grant grant) {
        roster.forget();
        access.trail().note(store, action, null, null, grant.toString());
    }
}

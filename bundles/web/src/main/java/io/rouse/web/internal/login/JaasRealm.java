package io.rouse.web.internal.login;

import io.rouse.api.RouseException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.apache.karaf.jaas.boot.principal.RolePrincipal;

/** Karaf's realm, which by default reads {@code etc/users.properties}, and then that of Rouse's own users. */
public final class JaasRealm implements Realm {
    private static final String KARAF = "karaf";

    /** Asked for in their own realm first, so that Karaf's, which may be a directory, sees one failure and no more. */
    private final Set<String> ownUsers = ConcurrentHashMap.newKeySet();

    @Override
    public Optional<Set<String>> roles(Credential.Password login) {
        if (ownUsers.contains(login.user())) {
            return roles(UsersRealm.NAME, login).or(() -> roles(KARAF, login));
        }
        return roles(KARAF, login).or(() -> {
            Optional<Set<String>> own = roles(UsersRealm.NAME, login);
            own.ifPresent(roles -> ownUsers.add(login.user()));
            return own;
        });
    }

    private static Optional<Set<String>> roles(String realm, Credential.Password login) {
        try {
            LoginContext context = new LoginContext(realm, callbacks -> answer(callbacks, login));
            context.login();
            return Optional.of(context.getSubject().getPrincipals(RolePrincipal.class).stream()
                    .map(RolePrincipal::getName)
                    .collect(Collectors.toUnmodifiableSet()));
        } catch (LoginException refused) {
            if (refused.getCause() instanceof RouseException outage) {
                // Its words name the database, and this caller has not logged in.
                throw new RouseException(
                        RouseException.Kind.UNAVAILABLE,
                        "Users cannot be checked while the store default is away.",
                        outage);
            }
            return Optional.empty();
        }
    }

    private static void answer(Callback[] callbacks, Credential.Password login) throws UnsupportedCallbackException {
        for (Callback callback : callbacks) {
            if (callback instanceof NameCallback name) {
                name.setName(login.user());
            } else if (callback instanceof PasswordCallback password) {
                password.setPassword(login.password().toCharArray());
            } else {
                throw new UnsupportedCallbackException(callback);
            }
        }
    }
}

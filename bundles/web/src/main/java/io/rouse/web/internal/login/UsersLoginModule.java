package io.rouse.web.internal.login;

import io.rouse.api.RouseException;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.FailedLoginException;
import javax.security.auth.login.LoginException;
import javax.security.auth.spi.LoginModule;
import org.apache.karaf.jaas.boot.principal.UserPrincipal;
import org.jspecify.annotations.Nullable;

/** Logs in a user of the {@link UsersRealm}. It gives no role: the operator service looks grants up at each call. */
public final class UsersLoginModule implements LoginModule {
    private Subject subject = new Subject();
    private CallbackHandler handler = callbacks -> {};
    private Map<String, ?> options = Map.of();
    private @Nullable UserPrincipal user;

    @Override
    public void initialize(Subject subject, CallbackHandler handler, Map<String, ?> shared, Map<String, ?> options) {
        this.subject = subject;
        this.handler = handler;
        this.options = options;
    }

    @Override
    public boolean login() throws LoginException {
        UsersRealm realm = (UsersRealm) Objects.requireNonNull(options.get(UsersRealm.NAME));
        NameCallback name = new NameCallback("User: ");
        PasswordCallback password = new PasswordCallback("Password: ", false);
        try {
            handler.handle(new Callback[] {name, password});
            if (!realm.service().get().isPassword(name.getName(), new String(password.getPassword()))) {
                throw new FailedLoginException("The user or the password is wrong.");
            }
        } catch (IOException | UnsupportedCallbackException | RouseException e) {
            LoginException failure = new LoginException("The password cannot be checked.");
            failure.initCause(e);
            throw failure;
        }
        user = new UserPrincipal(name.getName());
        return true;
    }

    @Override
    public boolean commit() {
        if (user != null) {
            subject.getPrincipals().add(user);
        }
        return user != null;
    }

    @Override
    public boolean abort() {
        return logout();
    }

    @Override
    public boolean logout() {
        if (user != null) {
            subject.getPrincipals().remove(user);
        }
        user = null;
        return true;
    }
}

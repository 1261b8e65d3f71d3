package io.rouse.api.operator;

import io.rouse.api.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The operator service. Each role is bound to the caller that it was asked for, and is cheap to ask for.
 *
 * <p>Code that can reach this service shares the process, and is trusted as an administrator: see {@link #guarded}.
 *
 * <p>Text parameters take what a user typed, and are checked here. A call that is refused throws {@link
 * io.rouse.api.RouseException}. A null {@code store} means every store, or whichever one holds the thing named.
 */
@ProviderType
public interface Operations {
    Instances instances(Caller caller);

    Messages messages(Caller caller);

    Commands commands(Caller caller);

    Jobs jobs(Caller caller);

    Versions versions(Caller caller);

    Repairs repairs(Caller caller);

    Schedules schedules(Caller caller);

    Farm farm(Caller caller);

    Doctor doctor(Caller caller);

    Transfer transfer(Caller caller);

    Audit audit(Caller caller);

    Tokens tokens(Caller caller);

    Users users(Caller caller);

    Grants grants(Caller caller);

    Setup setup(Caller caller);

    /**
     * This service for a front that admits strangers. Its callers may do only what their {@link Grants} allow.
     *
     * @param vouched roles that their login gives them besides, in every store and for every workflow
     */
    Operations guarded(Set<Role> vouched);

    /** All that this service lets the named caller do, so that a front can offer just that. */
    List<Grant> grantsOf(String caller);

    /** Whether one of the {@link Users} has this name and password. It is slow, on purpose. */
    boolean isPassword(String user, String password);

    /** Notes a failed login in the audit trail. A name that is unknown is left out: it may be a misplaced password. */
    void loginFailed(Caller claimed, String why);

    /** The name of the caller who shows this token; empty if it is unknown, expired or revoked. It is cheap. */
    Optional<String> bearer(String secret);

    /**
     * The one JSON form of a view, or of a list or map of views: constants in lower case, times in ISO 8601, payloads
     * inline, nulls kept, and no control character unescaped.
     */
    Json json(Object view);
}

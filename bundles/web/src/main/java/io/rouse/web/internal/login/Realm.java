package io.rouse.web.internal.login;

import java.util.Optional;
import java.util.Set;

/** Knows users and their passwords. */
public interface Realm {
    /** The user's roles, or empty if the name or the password is wrong. */
    Optional<Set<String>> roles(Credential.Password login);
}

package io.rouse.api.operator;

import java.time.Instant;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Logins for the HTTP API and the console, never for the shell. They are kept hashed in the store {@code default}. */
@ProviderType
public interface Users {
    /** A new user may do nothing until one of the {@link Grants} names them. */
    void create(String name, String password);

    /** In order of name. */
    List<View> list();

    void setPassword(String name, String password);

    /** Also removes their grants. */
    void delete(String name);

    /** A user, without the password. */
    record View(String name, String createdBy, Instant created) {}
}

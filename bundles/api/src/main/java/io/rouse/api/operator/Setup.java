package io.rouse.api.operator;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Prepares a database for nodes that may not change its tables. Neither call needs a store to be open. */
@ProviderType
public interface Setup {
    /** Creates or migrates a store's tables, and disconnects. Returns the database's name, which holds no password. */
    String migrate(Login owner);

    /** The script with which a database's administrator creates the roles of one store. */
    String rolesScript();

    /** A database, and a login that may change its tables. */
    record Login(
            String url, @Nullable String user, @Nullable String password) {
        @Override
        public String toString() {
            return "a login";
        }
    }
}

package io.rouse.core.internal.operator;

import io.rouse.api.operator.Setup;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.discovery.StoreDefinition;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Asks the store providers to prepare a database. */
final class SetupDesk implements Setup {
    private final Access access;

    SetupDesk(Access access) {
        this.access = access;
    }

    @Override
    public String migrate(Login owner) {
        Map<String, String> login = new HashMap<>();
        Optional.ofNullable(owner.user()).ifPresent(user -> login.put(StoreDefinition.USER, user));
        Optional.ofNullable(owner.password()).ifPresent(password -> login.put(StoreDefinition.PASSWORD, password));
        StoreDefinition definition = new StoreDefinition("to-migrate", owner.url(), login, null, "an operator");
        access.service().stores().providerFor(definition).open(definition).close();
        access.trail().noteForNode("database-migrate", definition.database());
        return definition.database();
    }

    @Override
    public String rolesScript() {
        return access.node().plugins().storeProviders().all().stream()
                .flatMap(provider -> provider.rolesScript().stream())
                .findFirst()
                .orElseThrow(() -> Errors.unavailable("No store provider that has database roles is running."));
    }
}

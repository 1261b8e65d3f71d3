package io.rouse.core.internal.operator;

import io.rouse.api.operator.Setup;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.StoreProvider;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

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
        providers()
                .filter(provider -> provider.accepts(definition))
                .findFirst()
                .orElseThrow(() ->
                        Errors.invalid("No store provider takes this URL. Give the one from the store's definition."))
                .open(definition)
                .close();
        access.auditForNode("database-migrate", definition.database());
        return definition.database();
    }

    @Override
    public String rolesScript() {
        return providers()
                .flatMap(provider -> provider.rolesScript().stream())
                .findFirst()
                .orElseThrow(() -> Errors.unavailable("No store provider that has database roles is running."));
    }

    private Stream<StoreProvider> providers() {
        return access.node().plugins().storeProviders().all().stream();
    }
}

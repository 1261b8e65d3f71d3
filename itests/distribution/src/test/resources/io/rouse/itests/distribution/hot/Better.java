package com.example.better;

import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.*;
import io.rouse.spi.transport.*;
import java.lang.reflect.*;
import java.util.*;
import org.osgi.service.component.annotations.*;

/** Outranks the SQL provider and the local transport, hands their work on to them, and notes that it did. */
@Component(property = "service.ranking:Integer=10")
public class Better implements StoreProvider, Transport {
    @Reference(target = "(component.name=*.SqlStoreProvider)")
    StoreProvider sql;

    @Reference(target = "(component.name=*.LocalTransport)")
    Transport local;

    public String name() {
        return "better";
    }

    public boolean accepts(StoreDefinition definition) {
        return sql.accepts(definition);
    }

    public InstanceStore open(StoreDefinition definition) {
        InstanceStore store = sql.open(definition);
        InvocationHandler noting = (proxy, method, arguments) -> {
            System.setProperty("better." + method.getName(), "true");
            try {
                return method.invoke(store, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return (InstanceStore) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {InstanceStore.class}, noting);
    }

    public Optional<ActivationEndpoint> activation(Catalogue.Listing workflow) {
        return local.activation(workflow).map(endpoint -> (store, key) -> {
            System.setProperty("better.activate", "true");
            return endpoint.activate(store, key);
        });
    }

    public Map<UUID, ControlEndpoint> control() {
        return local.control();
    }
}

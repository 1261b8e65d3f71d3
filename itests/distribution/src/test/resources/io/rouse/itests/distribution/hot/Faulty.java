package com.example.faulty;

import io.rouse.spi.discovery.*;
import io.rouse.spi.store.*;
import io.rouse.spi.transport.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.*;

/**
 * Outranks every plug-in, and throws unless it is asked about one of three stores: one throws as it opens, one hangs
 * as it opens, and one hangs once it is open. A hang lasts while its system property is set.
 */
@Component(property = "service.ranking:Integer=100")
public class Faulty implements StoreProvider, Transport, Discovery {
    @Reference(target = "(component.name=*.SqlStoreProvider)")
    StoreProvider sql;

    public String name() {
        return "faulty";
    }

    public boolean accepts(StoreDefinition definition) {
        if (Set.of("throws", "hangs", "freezes").contains(definition.name())) {
            return true;
        }
        throw new IllegalStateException("broken");
    }

    public InstanceStore open(StoreDefinition definition) {
        if (definition.name().equals("freezes")) {
            return freezing(InstanceStore.class, sql.open(definition));
        }
        if (definition.name().equals("hangs")) {
            hangWhile("faulty.hang");
        }
        throw new IllegalStateException("broken");
    }

    public Optional<ActivationEndpoint> activation(Catalogue.Listing workflow) {
        throw new IllegalStateException("broken");
    }

    public Map<UUID, ControlEndpoint> control() {
        throw new NoClassDefFoundError("broken");
    }

    public Watch watch(Consumer<Findings> listener) {
        hangWhile("faulty.hang");
        throw new IllegalStateException("broken");
    }

    /** Only calls that may do I/O hang. */
    private static <T> T freezing(Class<T> type, Object real) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            Class<?> result = method.getReturnType();
            boolean part = result.isInterface() && result.getPackage() == InstanceStore.class.getPackage();
            if (!part && !Set.of("id", "location", "now").contains(method.getName())) {
                hangWhile("faulty.freeze");
            }
            try {
                Object answer = method.invoke(real, arguments);
                return part ? freezing(result, answer) : answer;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static void hangWhile(String property) {
        while (Boolean.getBoolean(property)) {
            LockSupport.parkNanos(20_000_000);
        }
    }
}

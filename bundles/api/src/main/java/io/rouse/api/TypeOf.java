package io.rouse.api;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import org.osgi.annotation.versioning.ConsumerType;

/** Names a generic type: {@code new TypeOf<List<Item>>() {}}. */
@ConsumerType
public abstract class TypeOf<T> {
    public final Type type() {
        return ((ParameterizedType) getClass().getGenericSuperclass()).getActualTypeArguments()[0];
    }
}

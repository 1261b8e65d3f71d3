package io.rouse.database.internal;

import io.rouse.database.Database;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Passes hints between the users of a database, in this process and in others. */
final class Hints {
    private record Subscription(Database.Topic topic, Runnable listener) {}

    private final Map<Object, Subscription> subscriptions = new ConcurrentHashMap<>();
    private final Optional<PostgresChannel> channel;
    private volatile boolean otherNodes = true;

    Hints(Engine engine, UUID store) {
        channel = engine.channel(store, topic -> tell(topic, this));
    }

    void publish(Database.Topic topic, Object author) {
        tell(topic, author);
        if (otherNodes) {
            channel.ifPresent(open -> open.send(topic));
        }
    }

    private void tell(Database.Topic topic, Object author) {
        subscriptions.forEach((subscriber, subscription) -> {
            if (!subscriber.equals(author) && subscription.topic() == topic) {
                subscription.listener().run();
            }
        });
    }

    void subscribe(Object subscriber, Database.Topic topic, Runnable listener) {
        subscriptions.put(subscriber, new Subscription(topic, listener));
        tune();
    }

    void unsubscribe(Object subscriber) {
        subscriptions.remove(subscriber);
        tune();
    }

    void otherNodesExist(boolean exist) {
        otherNodes = exist;
        tune();
    }

    private synchronized void tune() {
        channel.ifPresent(open -> open.listen(otherNodes && !subscriptions.isEmpty()));
    }

    void close() {
        channel.ifPresent(PostgresChannel::close);
    }
}

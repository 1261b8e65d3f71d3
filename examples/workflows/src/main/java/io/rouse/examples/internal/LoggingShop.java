package io.rouse.examples.internal;

import java.util.List;
import org.osgi.service.component.annotations.Component;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stands in for a shop's systems by writing each call to the log. It declines charges of over a million cents. */
@Component
public final class LoggingShop implements Shop {
    private static final Logger LOG = LoggerFactory.getLogger(LoggingShop.class);
    private static final long CARD_LIMIT = 1_000_000;

    @Override
    public String reserve(String key, String item) {
        return call("reserve", key);
    }

    @Override
    public void release(String key, String order) {
        call("release", key);
    }

    @Override
    public String charge(String key, String customer, long cents) throws CardDeclined {
        if (cents > CARD_LIMIT) {
            throw new CardDeclined(cents + " cents is over the card's limit");
        }
        return call("charge", key);
    }

    @Override
    public void refund(String key, String receipt) {
        call("refund", key);
    }

    @Override
    public String ship(String key, List<String> reservations) {
        return call("ship", key);
    }

    private static String call(String action, String key) {
        LOG.info("Shop: {} with key {}", action, key);
        return action + "-" + Integer.toHexString(key.hashCode());
    }
}

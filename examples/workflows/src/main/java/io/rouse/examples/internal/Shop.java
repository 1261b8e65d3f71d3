package io.rouse.examples.internal;

import java.util.List;

/** The systems that an order calls. Each call takes a key, and does nothing more when it sees a key again. */
public interface Shop {
    /** Returns the reservation's number. */
    String reserve(String key, String item);

    void release(String key, String order);

    /** Returns the receipt's number. */
    String charge(String key, String customer, long cents) throws CardDeclined;

    void refund(String key, String receipt);

    /** Returns the tracking number. */
    String ship(String key, List<String> reservations);

    final class CardDeclined extends Exception {
        private static final long serialVersionUID = 1L;

        public CardDeclined(String message) {
            super(message);
        }
    }
}

package io.rouse.spi.instance;

import java.time.Instant;

/**
 * One line of a journal. Entries are only appended, and a store need not know what they mean.
 *
 * @param number its place in the journal, from 1
 * @param position the call of the body that it belongs to, from 1; several entries may share one
 * @param millis how long a step's attempt took, else 0
 * @param data a payload, whose form each kind gives
 */
@SuppressWarnings("ArrayRecordComponent") // Payloads are large and never changed, so they are not copied.
public record Entry(long number, Kind kind, long position, String name, Instant at, long millis, byte[] data) {

    /** The codes are stored: never change or reuse one. */
    public enum Kind {
        /** A step's result. */
        STEP(1),
        /** An attempt at a step failed; the data is a {@link Failure}. */
        ATTEMPT_FAILED(2),
        /** A step failed for good; the data is a {@link Failure}. */
        STEP_FAILED(3),
        /** A timer was set; the data is its due time in epoch milliseconds. */
        TIMER(4),
        /** A signal was taken; the data is its number. */
        SIGNAL(5),
        /** A child of the named workflow was started; the data is its id. */
        CHILD(6),
        /** One of several waits won; the data is its index. */
        FIRST(7),
        /** A recorded time, seed or id. */
        VALUE(8),
        /** The named patch applies from this position on. */
        PATCH(9),
        /** The body was told of a cancel at this position. */
        CANCELED(10),
        /** Compensation began; the data is the last position to start over from and still redo all that it undoes. */
        COMPENSATING(11),
        /** The first entry after continue-as-new; positions go on from this one. The data counts past signals. */
        CONTINUED(12),
        /** The start was delayed; the data is the time to begin in epoch milliseconds. */
        DELAYED(13),
        /** An operator voided the earlier entries from this position on; the name says who. */
        REWOUND(14),
        /** It was loaded after its holder vanished. */
        RECOVERED(15),
        /** It is run apart from other suspects, because nodes keep dying while they hold it. */
        ISOLATED(16),
        /** Its host stopped during a step. */
        INTERRUPTED(17),
        /** The body threw an unexpected exception; the data is a {@link Failure}. */
        ERROR(18),
        /** The body began to wait, at a call that had no entry yet or after a setback. */
        WAITING(19),
        /** A signal did not fit its type, which suspended the instance; the data is its number. */
        UNREADABLE(20),
        /** An unreadable signal was passed over for a later one; the data is its number. */
        DISCARDED(21);

        private static final Kind[] ALL = values();

        private final int code;

        Kind(int code) {
            this.code = code;
        }

        public int code() {
            return code;
        }

        public static Kind of(int code) {
            for (Kind kind : ALL) {
                if (kind.code == code) {
                    return kind;
                }
            }
            throw new IllegalArgumentException("Journal entry kind " + code + " was written by a later release");
        }
    }
}

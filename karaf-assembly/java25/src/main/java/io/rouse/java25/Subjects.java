package io.rouse.java25;

import java.security.AccessControlContext;
import java.security.PrivilegedAction;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/** Who a thread acts for. Each method has the signature of the one that {@link SubjectWeaver} replaces with it. */
public final class Subjects {
    // Subject.current() would not do: the shell runs each command on a new thread, which has to inherit the user.
    private static final ThreadLocal<@Nullable Subject> CURRENT = new InheritableThreadLocal<>();

    private Subjects() {}

    @SuppressWarnings("removal")
    public static @Nullable Subject getSubject(AccessControlContext unused) {
        return CURRENT.get();
    }

    public static <T> T doAs(@Nullable Subject subject, PrivilegedAction<T> action) {
        return actingFor(subject, action::run);
    }

    public static <T> T doAs(@Nullable Subject subject, PrivilegedExceptionAction<T> action)
            throws PrivilegedActionException {
        try {
            return actingFor(subject, action::run);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new PrivilegedActionException(e);
        }
    }

    private static <T, X extends Throwable> T actingFor(@Nullable Subject subject, ScopedValue.CallableOp<T, X> action)
            throws X {
        Subject before = CURRENT.get();
        CURRENT.set(subject);
        try {
            return action.call();
        } finally {
            CURRENT.set(before);
        }
    }
}

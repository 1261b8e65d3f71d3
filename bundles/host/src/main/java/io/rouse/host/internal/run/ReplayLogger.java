package io.rouse.host.internal.run;

import io.rouse.spi.payload.Limits;
import java.text.MessageFormat;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The body's logger: silent during replay and after an unload, and each line names the instance. */
final class ReplayLogger implements System.Logger {
    private final Run run;
    private final org.slf4j.Logger target;

    ReplayLogger(Run run) {
        this.run = run;
        this.target =
                LoggerFactory.getLogger("workflow." + run.identity.workflow().name());
    }

    @Override
    public String getName() {
        return target.getName();
    }

    @Override
    public boolean isLoggable(Level level) {
        if (run.isOver() || run.isReplaying() || run.holding() == null) {
            return false;
        }
        return switch (level) {
            case ALL, TRACE -> target.isTraceEnabled();
            case DEBUG -> target.isDebugEnabled();
            case INFO -> target.isInfoEnabled();
            case WARNING -> target.isWarnEnabled();
            case ERROR -> target.isErrorEnabled();
            case OFF -> false;
        };
    }

    @Override
    public void log(
            Level level, @Nullable ResourceBundle bundle, @Nullable String message, @Nullable Throwable thrown) {
        if (!isLoggable(level)) {
            return;
        }
        String line = "[" + run.identity.id() + "] " + Limits.oneLine(String.valueOf(message));
        switch (level) {
            case ERROR -> target.error(line, thrown);
            case WARNING -> target.warn(line, thrown);
            case INFO -> target.info(line, thrown);
            case DEBUG -> target.debug(line, thrown);
            default -> target.trace(line, thrown);
        }
    }

    @Override
    public void log(
            Level level, @Nullable ResourceBundle bundle, @Nullable String format, Object @Nullable ... arguments) {
        if (isLoggable(level)) {
            boolean plain = format == null || arguments == null || arguments.length == 0;
            log(level, bundle, plain ? format : MessageFormat.format(format, arguments), (Throwable) null);
        }
    }
}

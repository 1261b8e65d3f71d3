package io.rouse.spi.payload;

import static java.util.Objects.requireNonNullElse;

import io.rouse.api.Json;
import io.rouse.api.RouseException;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.exc.InvalidFormatException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.exc.ValueInstantiationException;

/** Puts the JSON library's errors into one line for users. */
final class PayloadErrors {
    private static final int LONGEST = 300;

    private PayloadErrors() {}

    static RouseException writing(Exception error, Object value) {
        if (error.getCause() instanceof RouseException tooLarge) {
            return tooLarge;
        }
        String what = value instanceof Json
                ? "The text is not valid JSON"
                : "A " + value.getClass().getName() + " cannot be written as JSON";
        return invalid(what + ": " + cause(error));
    }

    /** For whoever has just given the JSON. */
    static RouseException checking(Exception error, JavaType type) {
        return misfit(type, cause(error));
    }

    /** Quotes no value: it may become an instance's reason, which is shown to people who may not see payloads. */
    static RouseException reading(Exception error, JavaType type) {
        if (error instanceof ValueInstantiationException || error instanceof InvalidDefinitionException) {
            return checking(error, type);
        }
        if (!(error instanceof JacksonException mapping) || isOverLimit(error)) {
            return checking(error, type);
        }
        String fault = error instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null
                ? "no " + mismatch.getTargetType().getSimpleName()
                : "malformed or out of range";
        return misfit(type, place(mapping) + "the value is " + fault);
    }

    private static RouseException misfit(JavaType type, String cause) {
        return invalid("The JSON does not fit " + type.getRawClass().getSimpleName() + ": " + cause);
    }

    private static boolean isOverLimit(Exception error) {
        return error instanceof StreamConstraintsException || error.getCause() instanceof StreamConstraintsException;
    }

    private static String cause(Exception error) {
        if (error instanceof UnrecognizedPropertyException unknown) {
            return "it has no field \"" + unknown.getPropertyName() + "\", only " + unknown.getKnownPropertyIds();
        }
        if (isOverLimit(error)) {
            return String.valueOf(error.getMessage())
                    .replaceFirst("(?s), from `.*", ")")
                    .replace("nesting depth", "nesting (limit.nesting)");
        }
        if (error instanceof ValueInstantiationException && error.getCause() != null) {
            return String.valueOf(error.getCause().getMessage());
        }
        if (error instanceof InvalidFormatException format
                && format.getTargetType().getPackageName().equals("java.time")) {
            return place(format) + "\"" + format.getValue()
                    + "\" is no " + format.getTargetType().getSimpleName()
                    + " in ISO 8601, where a duration is like PT30S and a time like 2027-01-31T14:00:00Z";
        }
        return error instanceof JacksonException mapping
                ? place(mapping) + mapping.getOriginalMessage()
                : String.valueOf(error.getMessage());
    }

    private static String place(JacksonException error) {
        return error.getPath().isEmpty()
                ? ""
                : error.getPath().stream()
                        .map(step -> requireNonNullElse(step.getPropertyName(), Integer.toString(step.getIndex())))
                        .collect(Collectors.joining(".", "at \"", "\", "));
    }

    // The library's exception is left out: it holds the caller's classes, and perhaps the value.
    private static RouseException invalid(String message) {
        String line = message.replaceAll(" \\((start marker|for root starting) at \\[Source.*|\\R.*", "");
        return new RouseException(
                RouseException.Kind.INVALID, line.length() > LONGEST ? line.substring(0, LONGEST) + "..." : line);
    }
}

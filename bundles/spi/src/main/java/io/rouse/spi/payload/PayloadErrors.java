package io.rouse.spi.payload;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import io.rouse.api.Json;
import io.rouse.api.RouseException;
import java.io.IOException;
import java.util.stream.Collectors;

/** Puts the JSON library's errors into one line for users. */
final class PayloadErrors {
    private static final int LONGEST = 300;

    private PayloadErrors() {}

    static RouseException writing(IOException error, Object value) {
        if (error.getCause() instanceof RouseException tooLarge) {
            return tooLarge;
        }
        String what = value instanceof Json
                ? "The text is not valid JSON"
                : "A " + value.getClass().getName() + " cannot be written as JSON";
        return invalid(what + ": " + cause(error));
    }

    /** For whoever has just given the JSON. */
    static RouseException checking(IOException error, JavaType type) {
        return misfit(type, cause(error));
    }

    /** Quotes no value: it may become an instance's reason, which is shown to people who may not see payloads. */
    static RouseException reading(IOException error, JavaType type) {
        if (error instanceof ValueInstantiationException || error instanceof InvalidDefinitionException) {
            return checking(error, type);
        }
        String place = error instanceof JsonMappingException mapping
                        && !mapping.getPath().isEmpty()
                ? "at \"" + path(mapping) + "\", "
                : "";
        if (error instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            return misfit(
                    type, place + "the value is no " + mismatch.getTargetType().getSimpleName());
        }
        return error instanceof JsonProcessingException && !isOverLimit(error)
                ? misfit(type, place + "the value is malformed or out of range")
                : checking(error, type);
    }

    private static RouseException misfit(JavaType type, String cause) {
        return invalid("The JSON does not fit " + type.getRawClass().getSimpleName() + ": " + cause);
    }

    private static boolean isOverLimit(IOException error) {
        return error instanceof StreamConstraintsException || error.getCause() instanceof StreamConstraintsException;
    }

    private static String cause(IOException error) {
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
            return (format.getPath().isEmpty() ? "" : "at \"" + path(format) + "\", ") + "\"" + format.getValue()
                    + "\" is no " + format.getTargetType().getSimpleName()
                    + " in ISO 8601, where a duration is like PT30S and a time like 2027-01-31T14:00:00Z";
        }
        if (error instanceof JsonMappingException mapping && !mapping.getPath().isEmpty()) {
            return "at \"" + path(mapping) + "\", " + mapping.getOriginalMessage();
        }
        return String.valueOf(
                error instanceof JsonProcessingException json ? json.getOriginalMessage() : error.getMessage());
    }

    private static String path(JsonMappingException error) {
        return error.getPath().stream()
                .map(step -> step.getFieldName() == null ? String.valueOf(step.getIndex()) : step.getFieldName())
                .collect(Collectors.joining("."));
    }

    // The library's exception is left out: it holds the caller's classes, and perhaps the value.
    private static RouseException invalid(String message) {
        String line = message.replaceAll(" \\((start marker|for root starting) at \\[Source.*|\\R.*", "");
        return new RouseException(
                RouseException.Kind.INVALID, line.length() > LONGEST ? line.substring(0, LONGEST) + "..." : line);
    }
}

package io.kith.service.rest;

import java.util.Collection;
import java.util.stream.Collectors;
import org.springframework.util.ClassUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.exc.ValueInstantiationException;
import tools.jackson.databind.json.JsonMapper;

/** Says what is wrong with a JSON body in the caller's terms, which are fields and values and never Java's classes. */
final class JsonFaults {
    private JsonFaults() {}

    static String describe(JacksonException failure) {
        String place = failure.getPath().isEmpty() ? "The body" : "'" + path(failure) + "'";
        if (failure.getCause() instanceof Problem problem) {
            return String.valueOf(problem.getMessage());
        }
        if (failure instanceof UnrecognizedPropertyException unknown) {
            return place + " is not a known field; the fields are "
                    + unknown.getKnownPropertyIds().stream()
                            .map(String::valueOf)
                            .sorted()
                            .collect(Collectors.joining(", "));
        }
        if (failure instanceof InputCoercionException) {
            return place + " is out of range";
        }
        if (failure instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            return mismatch.getOriginalMessage().startsWith("Trailing token")
                    ? "The body holds more than one JSON value"
                    : place + " must be " + kindOf(mismatch.getTargetType());
        }
        if (failure instanceof ValueInstantiationException
                && failure.getCause() instanceof IllegalArgumentException refusal) {
            return place + " is not valid: " + refusal.getMessage();
        }
        TokenStreamLocation at = failure.getLocation();
        return "The body is not valid JSON"
                + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr())
                + ": "
                + failure.getOriginalMessage()
                        .replaceFirst("(?s)( \\((start marker|for |not recognized)|, from `).*", "");
    }

    private static String path(JacksonException failure) {
        return failure.getPath().stream()
                .map(step ->
                        step.getPropertyName() == null ? "[" + step.getIndex() + "]" : "." + step.getPropertyName())
                .collect(Collectors.joining())
                .replaceFirst("^\\.", "");
    }

    private static String kindOf(Class<?> target) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(target);
        if (type.isEnum()) {
            return "one of " + JsonMapper.shared().writeValueAsString(type.getEnumConstants());
        }
        if (type == Integer.class || type == Long.class) {
            return "a whole number";
        }
        if (Number.class.isAssignableFrom(type)) {
            return "a number";
        }
        if (type == Boolean.class) {
            return "true or false";
        }
        if (type == String.class) {
            return "a string";
        }
        return type.isArray() || Collection.class.isAssignableFrom(type) ? "an array" : "an object";
    }
}

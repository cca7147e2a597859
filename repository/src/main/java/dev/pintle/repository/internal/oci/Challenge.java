package dev.pintle.repository.internal.oci;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a registry's {@code WWW-Authenticate} asks for. The scheme and the parameters' names are in lower case. */
record Challenge(String scheme, Map<String, String> parameters) {
    private static final Pattern PARAMETER =
            Pattern.compile("([\\w-]++)\\s*+=\\s*+(?:\"((?:[^\"\\\\]|\\\\.)*+)\"|([^\\s,]*+))");

    static Challenge parse(String header) {
        Map<String, String> parameters = new HashMap<>();
        for (Matcher parameter = PARAMETER.matcher(header); parameter.find(); ) {
            parameters.putIfAbsent(
                    parameter.group(1).toLowerCase(Locale.ROOT),
                    requireNonNullElse(parameter.group(2), parameter.group(3)).replaceAll("\\\\(.)", "$1"));
        }
        return new Challenge(header.strip().replaceFirst("\\s.*", "").toLowerCase(Locale.ROOT), parameters);
    }

    /** Empty if it is not there. */
    String parameter(String name) {
        return parameters.getOrDefault(name, "");
    }
}

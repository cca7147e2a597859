package dev.pintle.chart.internal.valuesdiff;

import dev.pintle.chart.internal.values.ValuePath;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The words of a key, in lower case and without a plural's s, so that {@code imagePullSecrets} and {@code image.pullSecret} have the same.
 *
 * @param ofName those of its last step
 */
record KeyWords(ValuePath path, Set<String> all, List<String> ofName) {
    private static final Pattern BOUNDARY = Pattern.compile("[-_. ]|(?<=[a-z0-9])(?=[A-Z])");

    static KeyWords of(ValuePath path) {
        Set<String> all = new HashSet<>();
        path.steps().forEach(step -> all.addAll(wordsOf(step.toString())));
        return new KeyWords(path, all, wordsOf(path.name()));
    }

    private static List<String> wordsOf(String name) {
        return BOUNDARY.splitAsStream(name)
                .map(word -> word.toLowerCase(Locale.ROOT))
                .map(word -> word.endsWith("s") ? word.substring(0, word.length() - 1) : word)
                .toList();
    }

    /** Whether both name the same thing: {@code port} and {@code httpPort} do, but not {@code portName}. */
    boolean endsLike(KeyWords other) {
        return !ofName.isEmpty() && !other.ofName.isEmpty() && last().equals(other.last());
    }

    private String last() {
        return ofName.get(ofName.size() - 1);
    }
}

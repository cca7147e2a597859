package dev.pintle.chart.internal.glob;

import dev.pintle.gotemplate.internal.budget.TextCache;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The patterns of {@code .Files.Glob}, which also know {@code **} and <code>{a,b}</code>. */
public final class FileGlob {
    private static final Pattern AROUND_DOUBLE_STAR = Pattern.compile("([^*?\\[{\\\\]++)\\*\\*([^*?\\[{\\\\]++)");
    private static final Pattern CHARACTER_CLASS =
            Pattern.compile("(?s)\\[(!?+)(?:(.)-(.)|(?!.-)((?:[^\\]\\\\]|\\\\.)++))]");

    private FileGlob() {}

    /** A malformed pattern matches everything, as in Helm. */
    public static Predicate<String> compile(String pattern, TextCache<Regexp> regexps) {
        Matcher ends = AROUND_DOUBLE_STAR.matcher(CheckedText.of(pattern));
        if (ends.matches()) {
            // Helm tests the two ends apart, so they may overlap: a/**/b matches a/b.
            return path -> path.startsWith(ends.group(1)) && path.endsWith(ends.group(2));
        }
        try {
            return regexps.get(GoString.of("(?s)^" + toRegexp(GoString.text(pattern)) + "$"), Regexp::compile)
                    ::isFoundIn;
        } catch (GoError e) {
            return path -> true;
        }
    }

    private static String toRegexp(String pattern) {
        StringBuilder out = new StringBuilder();
        int openBraces = 0;
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (c == '*') {
                boolean doubled = pattern.startsWith("**", i);
                out.append(doubled ? ".*" : "[^/]*");
                i += doubled ? 1 : 0;
            } else if (c == '?') {
                // Helm's matcher fails on a character of several bytes here.
                out.append("[^/[:^ascii:]]");
            } else if (c == '[') {
                i = characterClass(pattern, i, out) - 1;
            } else if (c == '{' || (openBraces > 0 && (c == ',' || c == '}'))) {
                out.append(c == '{' ? "(?:" : c == ',' ? "|" : ")");
                openBraces += c == '{' ? 1 : c == '}' ? -1 : 0;
            } else if (c != '\\' || ++i < pattern.length()) {
                out.append(Regexp.quoteMeta(String.valueOf(pattern.charAt(i))));
            }
        }
        return out + ")".repeat(openBraces);
    }

    /** Either one range or a list of characters. Returns the index after it. */
    private static int characterClass(String pattern, int start, StringBuilder out) {
        Matcher parts = CHARACTER_CLASS.matcher(CheckedText.of(pattern)).region(start, pattern.length());
        if (!parts.lookingAt()) {
            throw new GoError("malformed character class");
        }
        String members = parts.group(4) == null
                ? literals(parts.group(2)) + "-" + literals(parts.group(3))
                : literals(parts.group(4).replaceAll("(?s)\\\\(.)", "$1"));
        out.append(parts.group(1).isEmpty() ? "[" : "[^").append(members).append(']');
        return parts.end();
    }

    private static String literals(String text) {
        return text.codePoints()
                .mapToObj(rune -> "\\x{" + Integer.toHexString(rune) + "}")
                .collect(Collectors.joining());
    }
}

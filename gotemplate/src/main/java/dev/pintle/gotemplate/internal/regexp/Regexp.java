package dev.pintle.gotemplate.internal.regexp;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** RE2/J with Go's rules for successive matches, replacement and splitting. Immutable. */
public final class Regexp {
    /** An instruction, its place in a matcher's two queues, and what the compiler makes on the way to it. */
    public static final int BYTES_PER_UNIT = 200;

    /** Up to this product of the text's length and the expression's size, a search needs no checkpoints. */
    private static final int QUICK_SEARCH = 1 << 20;

    private final Pattern pattern;

    private final int size;

    private Regexp(Pattern pattern, int size) {
        this.size = size;
        this.pattern = pattern;
    }

    public static Regexp compile(String expression) {
        if (!GoString.isValid(expression)) {
            throw new GoError("error parsing regexp: invalid UTF-8: `" + expression + "`");
        }
        String original = GoString.text(expression);
        CompileCost cost = new CompileCost(expression.length());
        String rewritten = Rewriter.rewrite(original, cost);
        CompileCost.checkRewritten(rewritten);
        Memory.need((double) cost.size() * BYTES_PER_UNIT);
        try {
            return new Regexp(Pattern.compile(rewritten), cost.size());
        } catch (PatternSyntaxException e) {
            throw new GoError(GoString.of(String.valueOf(e.getMessage()).replace(rewritten, original)), e);
        }
    }

    /** What it takes with a matcher, in units of {@link #BYTES_PER_UNIT}. */
    public int size() {
        return size;
    }

    public static String quoteMeta(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            GoString.checkGrowthAt(i, out);
            out.append("\\.+*?()|[]{}^$".indexOf(text.charAt(i)) >= 0 ? "\\" : "")
                    .append(text.charAt(i));
        }
        return out.toString();
    }

    public boolean isFoundIn(String text) {
        return new Matches(text).next();
    }

    /** Where the first match starts, or -1. */
    public int indexIn(String text) {
        Matches matches = new Matches(text);
        return matches.next() ? matches.start() : -1;
    }

    /** At most {@code limit} matches, or all if it is negative. */
    public List<String> findAll(String text, long limit) {
        List<String> found = new ArrayList<>();
        for (Matches matches = new Matches(text); found.size() != limit && matches.next(); ) {
            found.add(matches.group(0));
            Budget.checkGrowth(found);
        }
        return found;
    }

    /** With {@code expand}, {@code $1} and <code>${name}</code> in the replacement stand for groups. */
    public String replaceAll(String text, String replacement, boolean expand) {
        StringBuilder out = new StringBuilder();
        int copied = 0;
        for (Matches matches = new Matches(text); matches.next(); copied = matches.end()) {
            out.append(text, copied, matches.start());
            if (expand) {
                expand(replacement, matches, out);
            } else {
                out.append(replacement);
            }
            Budget.checkBytes(out.length());
        }
        return out.append(text, copied, text.length()).toString();
    }

    /** At most {@code limit} parts, or all if it is negative. */
    public List<String> split(String text, long limit) {
        List<String> parts = new ArrayList<>();
        int partStart = 0;
        for (Matches matches = new Matches(text); limit != 0 && parts.size() + 1L != limit && matches.next(); ) {
            // An empty match at either end of the text separates nothing.
            if (matches.end() > 0 && matches.start() < text.length()) {
                parts.add(text.substring(partStart, matches.start()));
                Budget.checkGrowth(parts);
                partStart = matches.end();
            }
        }
        if (!text.isEmpty() || !pattern.pattern().isEmpty()) {
            parts.add(text.substring(partStart));
        }
        return parts;
    }

    private void expand(String replacement, Matches match, StringBuilder out) {
        int i = 0;
        for (int dollar = replacement.indexOf('$'); dollar >= 0; dollar = replacement.indexOf('$', i)) {
            out.append(replacement, i, dollar);
            boolean braced = replacement.startsWith("{", dollar + 1);
            int nameStart = dollar + (braced ? 2 : 1);
            int nameEnd = endOfName(replacement, nameStart);
            if (nameEnd == nameStart || (braced && !replacement.startsWith("}", nameEnd))) {
                out.append('$');
                i = dollar + (replacement.startsWith("$$", dollar) ? 2 : 1);
            } else {
                out.append(match.group(groupNamed(replacement.substring(nameStart, nameEnd), match)));
                Budget.checkBytes(out.length());
                i = nameEnd + (braced ? 1 : 0);
            }
        }
        out.append(replacement, i, replacement.length());
    }

    private static int endOfName(String text, int start) {
        int end = start;
        while (end < text.length()
                && (text.charAt(end) == '_' || Character.isLetterOrDigit(GoString.runeAt(text, end)))) {
            end += GoString.widthAt(text, end);
        }
        return end;
    }

    /** Of several groups with one name, the first that took part. */
    private int groupNamed(String name, Matches match) {
        boolean mayBeNumber = name.length() < 9 && (name.length() == 1 || name.charAt(0) != '0');
        long number = mayBeNumber ? Numbers.digits(name, 0, name.length(), 10) : -1;
        int group = number >= 0 ? (int) number : pattern.namedGroups().getOrDefault(name, -1);

        return number < 0 && group >= 0 && match.matcher.start(group) < 0
                ? groupNamed(name + Rewriter.REPEATED_NAME, match)
                : group;
    }

    /** Successive matches, at byte offsets. An empty match straight after another match does not count. */
    private final class Matches {
        private final String text;
        private final String chars;
        private final Matcher matcher;

        /** For each char, where its rune starts in the text. Null when they are the same. */
        private final int @Nullable [] offsets;

        private int from;
        private int previousEnd = -1;

        Matches(String text) {
            this.text = text;
            boolean isAscii = GoString.isAscii(text);
            Memory.need((double) size * BYTES_PER_UNIT + (isAscii ? 0 : 10.0 * text.length()));
            this.offsets = isAscii ? null : new int[text.length() + 2];
            this.chars = offsets == null ? text : decode(text, offsets);
            this.matcher = pattern.matcher((long) text.length() * size < QUICK_SEARCH ? chars : new CheckedText(chars));
        }

        private static String decode(String text, int[] offsets) {
            StringBuilder chars = new StringBuilder(text.length());
            for (int i = 0; i < text.length(); i += GoString.widthAt(text, i)) {
                offsets[chars.length()] = i;
                chars.appendCodePoint(GoString.runeAt(text, i));
            }
            offsets[chars.length()] = text.length();
            return chars.toString();
        }

        boolean next() {
            while (from <= chars.length() && matcher.find(from)) {
                Budget.checkInterrupt();
                int end = matcher.end();
                boolean counts = end != previousEnd;
                boolean inPair = end < chars.length() && Character.isHighSurrogate(chars.charAt(end));
                from = end > matcher.start() ? end : end + (inPair ? 2 : 1);
                previousEnd = end;
                if (counts) {
                    return true;
                }
            }
            return false;
        }

        int start() {
            return offset(matcher.start());
        }

        int end() {
            return offset(matcher.end());
        }

        /** Empty for a group that does not exist or did not take part. */
        String group(int group) {
            if (group < 0 || group > matcher.groupCount() || matcher.start(group) < 0) {
                return "";
            }
            return text.substring(offset(matcher.start(group)), offset(matcher.end(group)));
        }

        private int offset(int index) {
            return offsets == null ? index : offsets[index];
        }
    }
}

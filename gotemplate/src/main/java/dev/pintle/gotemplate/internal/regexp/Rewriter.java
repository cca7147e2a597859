package dev.pintle.gotemplate.internal.regexp;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites a Go regular expression, as Java text, into one that means the same to RE2/J 1.8. Whatever is malformed
 * passes through, for RE2/J to refuse.
 */
final class Rewriter {
    /** Go lets groups share a name and RE2/J does not, so each repeat of a name gets one more of these. */
    static final String REPEATED_NAME = "_0_";

    /** Go's limit for the product of nested counts. RE2/J has none, and would unroll them without end. */
    private static final int MAX_COUNT = 1000;

    /** RE2/J never finishes folding the case of these nine old Cyrillic letters, so no pattern may fold them. */
    private static final int FIRST_UNFOLDABLE = 0x1C80;

    private static final int LAST_UNFOLDABLE = 0x1C88;

    private static final Pattern COUNT = Pattern.compile("\\{(?:\\d{1,9},)?(\\d{1,9}),?}");
    private static final Pattern GROUP_NAME = Pattern.compile("\\(\\?P?<(\\w++)(?=>)");
    private static final Pattern QUOTED = Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|\\z)");
    private static final Pattern UNICODE_CLASS = Pattern.compile("\\\\([pP])(?:\\{(\\^?+)([\\w -]++)}|(\\w))");
    private static final Pattern NAMED_CLASS = Pattern.compile("\\[:\\^?[a-z]++:]|\\\\[dDsSwW]");
    private static final Pattern CHARACTER =
            Pattern.compile("(?s)\\\\x\\{(\\p{XDigit}{1,6})}|\\\\x\\p{XDigit}{2}|\\\\[0-7]{1,3}|\\\\?.");

    private final String text;
    private final CompileCost cost;
    private final Matcher token;
    private final boolean mayFold;
    private final StringBuilder out = new StringBuilder();
    private final Map<String, Integer> nameUses = new HashMap<>();
    private int position;

    /** The highest product of counts in each open group, and in the item that a count would apply to. */
    private final Deque<Long> enclosingCounts = new ArrayDeque<>();

    private long groupCount = 1;
    private long itemCount = 1;

    private Rewriter(String text, CompileCost cost) {
        this.cost = cost;
        this.text = text;
        this.token = CHARACTER.matcher(text);
        this.mayFold = Pattern.compile("\\(\\?[msU]*+i").matcher(text).find();
    }

    /** Also adds up what the result will cost to compile. */
    static String rewrite(String expression, CompileCost cost) {
        Rewriter rewriter = new Rewriter(expression, cost);
        while (rewriter.position < expression.length()) {
            rewriter.item();
        }
        return rewriter.out.toString();
    }

    private void item() {
        char first = text.charAt(position);
        if (first == '{' && accept(COUNT)) {
            count();
            return;
        }
        itemCount = 1;
        int start = position;
        if (first == '(') {
            openGroup();
        } else if (first == '[') {
            characterClass();
        } else if (accept(UNICODE_CLASS)) {
            String members = unicodeClass();
            out.append(members.equals(token.group()) ? members : "[" + members + "]");
        } else if (accept(QUOTED)) {
            out.append(token.group().replaceAll("[\\x{1C80}-\\x{1C88}]", "\\\\E(?-i:$0)\\\\Q"));
        } else if (accept(CHARACTER)) {
            out.append(mayFold && overlapsUnfoldable(rune(), rune()) ? "(?-i:" + token.group() + ")" : token.group());
            afterOperator(first);
        }
        if (first == '(') {
            cost.openGroup();
        } else if (first == ')') {
            cost.closeGroup();
        } else {
            cost.item(text.startsWith("\\Q", start) ? position - start : 1);
        }
    }

    private void afterOperator(char operator) {
        if (operator == ')' && !enclosingCounts.isEmpty()) {
            itemCount = groupCount;
            groupCount = Math.max(groupCount, enclosingCounts.pop());
        } else if (operator == '|' && position < text.length() && "*+?".indexOf(text.charAt(position)) < 0) {
            // RE2/J merges the starts of branches that differ only in folding, as in Y|[Yy]es. A distinct nothing
            // at the start of each keeps them apart.
            out.append(hex(0xF0000 + position % 0x10000)).append("{0}");
        }
    }

    private void count() {
        int count = Integer.parseInt(token.group(1));
        itemCount *= count;
        if (itemCount > MAX_COUNT) {
            throw new GoError("error parsing regexp: invalid repeat count: `" + token.group() + "`");
        }
        cost.repeat(count);
        groupCount = Math.max(groupCount, itemCount);
        out.append(token.group());
    }

    private void openGroup() {
        enclosingCounts.push(groupCount);
        groupCount = 1;
        if (accept(GROUP_NAME)) {
            out.append(token.group()).append(REPEATED_NAME.repeat(nameUses.merge(token.group(1), 1, Integer::sum) - 1));
        } else {
            out.append(text.charAt(position++));
        }
    }

    private void characterClass() {
        int start = position;
        position += text.startsWith("[^", position) ? 2 : 1;
        out.append(text, start, position);
        // A ] in first place is a member.
        for (int first = position; position < text.length() && (position == first || text.charAt(position) != ']'); ) {
            if (accept(UNICODE_CLASS)) {
                out.append(unicodeClass());
            } else if (accept(NAMED_CLASS)) {
                out.append(token.group());
            } else if (accept(CHARACTER)) {
                range();
            }
        }
    }

    private void range() {
        String low = token.group();
        int lowRune = rune();
        boolean isRange =
                text.startsWith("-", position) && position + 1 < text.length() && text.charAt(position + 1) != ']';
        position += isRange ? 1 : 0;
        String high = isRange && accept(CHARACTER) ? token.group() : low;
        cost.range(lowRune, rune(), mayFold);
        out.append(
                mayFold && overlapsUnfoldable(lowRune, rune())
                        ? foldableRange(low, lowRune, high, rune())
                        : isRange ? low + "-" + high : low);
    }

    private String unicodeClass() {
        boolean negated = token.group(1).equals("P") != "^".equals(token.group(2));
        BitSet members = UnicodeClasses.named(requireNonNullElse(token.group(3), token.group(4)));
        if (members == null) {
            return token.group();
        } else if (negated) {
            members.flip(0, Character.MAX_CODE_POINT + 1);
        }
        if (mayFold) {
            members.clear(FIRST_UNFOLDABLE, LAST_UNFOLDABLE + 1);
        }
        StringBuilder ranges = new StringBuilder();
        for (int low = members.nextSetBit(0); low >= 0; low = members.nextSetBit(members.nextClearBit(low))) {
            cost.range(low, members.nextClearBit(low) - 1, mayFold);
            ranges.append(shortest(low)).append('-').append(shortest(members.nextClearBit(low) - 1));
        }
        return ranges.toString();
    }

    /** The range less the unfoldable letters. If nothing is left, a surrogate, which no text holds. */
    private static String foldableRange(String low, int lowRune, String high, int highRune) {
        String below = lowRune < FIRST_UNFOLDABLE ? low + "-" + hex(FIRST_UNFOLDABLE - 1) : "";
        String above = highRune > LAST_UNFOLDABLE ? hex(LAST_UNFOLDABLE + 1) + "-" + high : "";
        return below.isEmpty() && above.isEmpty() ? hex(Character.MIN_SURROGATE) : below + above;
    }

    private static boolean overlapsUnfoldable(int low, int high) {
        return low <= LAST_UNFOLDABLE && high >= FIRST_UNFOLDABLE;
    }

    /** Of the last {@link #CHARACTER}. Any short escape gives a backslash, which is near enough: it is a low rune too. */
    private int rune() {
        return token.group(1) == null ? token.group().codePointAt(0) : Integer.parseInt(token.group(1), 16);
    }

    /** A class has hundreds of ranges, and RE2/J copies the rest of the expression at each escape. */
    private static String shortest(int rune) {
        return rune < 0x80 || Character.getType(rune) == Character.SURROGATE ? hex(rune) : Character.toString(rune);
    }

    private static String hex(int rune) {
        return "\\x{" + Integer.toHexString(rune) + "}";
    }

    private boolean accept(Pattern pattern) {
        Budget.checkpoint();
        boolean found =
                token.usePattern(pattern).region(position, text.length()).lookingAt();
        position = found ? token.end() : position;
        return found;
    }
}

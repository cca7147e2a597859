package dev.pintle.testing.internal.path;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.yaml.read.ScalarTypes;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the text of a {@link YamlPath}. */
final class YamlPathParser {
    private static final String NAME_ENDS = ".[~";
    private static final String NAME_ENDS_IN_FILTER = NAME_ENDS + ") &|=!<>";
    private static final List<String> COMPARISONS = List.of("==", "!=", "<=", ">=", "<", ">");

    /** A key with dots, as {@code set} and the paths of helm-unittest 0.2 have it: {@code labels.[example.com/team]}. */
    private static final Pattern DOTTED_KEY = Pattern.compile("\\[([A-Za-z_.][^\\]]*+)]");

    private final String text;
    private int at;
    private int depth;

    YamlPathParser(String text) {
        this.text = text;
    }

    YamlPath whole() {
        List<YamlPath.Step> steps = new ArrayList<>();
        if (!accept("$") && !text.isEmpty() && NAME_ENDS.indexOf(text.charAt(0)) < 0) {
            steps.add(child(NAME_ENDS));
        }
        addSteps(steps, NAME_ENDS);
        if (accept("~")) {
            steps.add((current, root) -> current.step() instanceof String key && current.parent() != null
                    ? Stream.of(new Match(key, current.parent(), key))
                    : Stream.empty());
        }
        if (at < text.length()) {
            throw error("a dot or a bracket");
        }
        return new YamlPath(steps);
    }

    private void addSteps(List<YamlPath.Step> steps, String nameEnds) {
        while (true) {
            if (accept("[")) {
                steps.add(subscript());
            } else if (accept("..")) {
                steps.add((current, root) -> YamlPath.descendants(current));
                if (text.startsWith("[?", at)) {
                    // Each item of a list is among the descendants already.
                    steps.add(
                            (current, root) -> current.value() instanceof Slice ? Stream.empty() : Stream.of(current));
                }
                addChild(steps, nameEnds);
            } else if (accept(".")) {
                Matcher key = DOTTED_KEY.matcher(text).region(at, text.length());
                if (key.lookingAt()) {
                    steps.add(YamlPath.keys(List.of(key.group(1))));
                    at = key.end();
                    continue;
                }
                addChild(steps, nameEnds);
            } else {
                return;
            }
        }
    }

    private void addChild(List<YamlPath.Step> steps, String nameEnds) {
        if (!text.startsWith("[", at)) {
            steps.add(child(nameEnds));
        }
    }

    private YamlPath.Step child(String nameEnds) {
        String name = until(nameEnds);
        if (name.isEmpty()) {
            throw error("a name");
        }
        return name.equals("*")
                ? (current, root) -> current.children()
                : YamlPath.keys(List.of(name.replaceAll("(?s)\\\\(.)", "$1")));
    }

    private YamlPath.Step subscript() {
        YamlPath.Step step;
        if (acceptToken("?(")) {
            step = YamlPath.where(either());
            expect(")");
        } else {
            List<YamlPath.Step> members = new ArrayList<>();
            do {
                members.add(member());
            } while (acceptToken(","));
            step = (current, root) -> members.stream().flatMap(member -> member.from(current, root));
        }
        expect("]");
        return step;
    }

    private YamlPath.Step member() {
        if (acceptToken("*")) {
            return (current, root) -> current.children();
        } else if (atQuote()) {
            return YamlPath.keys(List.of(quoted()));
        }
        Integer from = integer();
        if (!acceptToken(":")) {
            if (from == null) {
                throw error("an index, or a key in quotes,");
            }
            return YamlPath.index(from);
        }
        Integer to = integer();
        int stride = acceptToken(":") ? requireNonNullElse(integer(), 1) : 1;
        if (stride == 0) {
            throw error("a step other than 0");
        }
        return YamlPath.slice(from, to, stride);
    }

    private PathFilter either() {
        List<PathFilter> choices = new ArrayList<>();
        do {
            choices.add(both());
        } while (acceptToken("||"));
        return (candidate, root) -> choices.stream().anyMatch(filter -> filter.accepts(candidate, root));
    }

    private PathFilter both() {
        List<PathFilter> conditions = new ArrayList<>();
        do {
            Budget.checkTextNesting(++depth);
            conditions.add(condition());
            depth--;
        } while (acceptToken("&&"));
        return (candidate, root) -> conditions.stream().allMatch(filter -> filter.accepts(candidate, root));
    }

    private PathFilter condition() {
        boolean isNegated = false;
        while (acceptToken("!")) {
            isNegated = !isNegated;
        }
        PathFilter filter = acceptToken("(") ? bracketed() : comparison();
        return isNegated ? (candidate, root) -> !filter.accepts(candidate, root) : filter;
    }

    private PathFilter bracketed() {
        PathFilter inner = either();
        expect(")");
        return inner;
    }

    private PathFilter comparison() {
        PathFilter.Term left = term();
        if (acceptToken("=~")) {
            expect("/");
            return PathFilter.matching(left, Regexp.compile(escapedUntil('/', false)));
        }
        for (String operator : COMPARISONS) {
            if (acceptToken(operator)) {
                return PathFilter.comparing(left, operator, term());
            }
        }
        return (candidate, root) -> !left.valuesFor(candidate, root).isEmpty();
    }

    private PathFilter.Term term() {
        boolean isRelative = acceptToken("@");
        if (isRelative || acceptToken("$")) {
            List<YamlPath.Step> steps = new ArrayList<>();
            addSteps(steps, NAME_ENDS_IN_FILTER);
            YamlPath path = new YamlPath(steps);
            return (candidate, root) -> path.from(isRelative ? candidate : root, root);
        }
        List<Match> literal = List.of(Match.root(atQuote() ? quoted() : bareLiteral()));
        return (candidate, root) -> literal;
    }

    private @Nullable Object bareLiteral() {
        String word = until(") &|=!<>]");
        Object value = ScalarTypes.resolveInYaml12(word);
        if (word.isEmpty() || value instanceof String) {
            at -= word.length();
            throw error("@, $, a number or text in quotes");
        }
        return value;
    }

    private @Nullable Integer integer() {
        int start = at;
        String digits = until(":,]").strip();
        if (!digits.matches("|[-+]?\\d{1,9}")) {
            at = start;
            throw error("an index, or a key in quotes,");
        }
        return digits.isEmpty() ? null : Integer.valueOf(digits);
    }

    private boolean atQuote() {
        return text.startsWith("'", at) || text.startsWith("\"", at);
    }

    private String quoted() {
        return escapedUntil(text.charAt(at++), true);
    }

    /** Reads past the closing character. In a pattern, a backslash stays unless it escapes that character. */
    private String escapedUntil(char close, boolean dropsBackslashes) {
        StringBuilder content = new StringBuilder();
        for (; at < text.length() && text.charAt(at) != close; at++) {
            if (text.charAt(at) == '\\' && at + 1 < text.length()) {
                content.append(text.charAt(++at) == close || dropsBackslashes ? "" : "\\");
            }
            content.append(text.charAt(at));
        }
        expect(String.valueOf(close));
        return content.toString();
    }

    private String until(String ends) {
        int start = at;
        while (at < text.length() && ends.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return text.substring(start, at);
    }

    private boolean accept(String word) {
        boolean isThere = text.startsWith(word, at);
        at += isThere ? word.length() : 0;
        return isThere;
    }

    /** As {@link #accept}, after any spaces. */
    private boolean acceptToken(String word) {
        while (text.startsWith(" ", at)) {
            at++;
        }
        return accept(word);
    }

    private void expect(String word) {
        if (!acceptToken(word)) {
            throw error(word);
        }
    }

    private GoError error(String wanted) {
        return new GoError("invalid path " + text + ": " + wanted + " is expected "
                + (at == 0 ? "at its start" : "after " + text.substring(0, at)));
    }
}

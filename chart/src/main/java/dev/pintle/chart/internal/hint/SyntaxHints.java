package dev.pintle.chart.internal.hint;

import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.chart.internal.report.DidYouMean;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.SyntaxError;
import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cures for a template that does not parse. */
public final class SyntaxHints {
    private static final Pattern UNKNOWN_FUNCTION = Pattern.compile("function \"(.*)\" not defined");
    private static final Pattern SUBSCRIPT =
            Pattern.compile("\\G(?:\\[(?:\"([^\"]*)\"|'([^']*)'|([$.\\w]+))]|\\.(\\w+))");
    private static final Pattern REST_OF_CHAIN = Pattern.compile("-\\w[-.\\w]*");

    private SyntaxHints() {}

    public static Diagnosis diagnose(SyntaxError error, Source source, Set<String> functions) {
        Site site = Site.at(source, error.position());
        return new Diagnosis(
                site.action(),
                List.of(),
                Diagnosis.Excerpt.NONE,
                hint(error.problem(), site, functions).stream().toList());
    }

    static Optional<String> hint(String problem, Site site, Set<String> functions) {
        Matcher unknown = UNKNOWN_FUNCTION.matcher(CheckedText.of(problem));
        String text = site.source().text();
        String before = GoString.trimEnd(
                text.substring(0, site.offset()),
                c -> c == '.' || c == '$' || c == '_' || Character.isLetterOrDigit(c));
        String chain = text.substring(before.length(), site.offset());
        String rest = text.substring(site.offset());
        if (unknown.matches()) {
            return function(unknown.group(1), functions);
        } else if (!chain.startsWith("$") && (!chain.startsWith(".") || before.endsWith(")"))) {
            return Optional.empty();
        } else if (problem.startsWith("bad character U+002D")) {
            return dash(chain, rest);
        }
        return problem.startsWith("bad character U+005B") ? subscript(chain, rest) : Optional.empty();
    }

    private static Optional<String> function(String name, Set<String> functions) {
        if (name.equals("env") || name.equals("expandenv")) {
            return Optional.of("Helm leaves out " + name
                    + " so that a chart cannot read the environment; pass the value in with --set");
        } else if (RootScopeHints.BUILT_IN.contains(name)) {
            return Optional.of("a dot is missing: write ." + name);
        }
        return DidYouMean.nearest(name, functions).map(nearest -> "did you mean " + nearest + "?");
    }

    private static Optional<String> dash(String chain, String rest) {
        Matcher more = REST_OF_CHAIN.matcher(CheckedText.of(rest));
        int dot = chain.lastIndexOf('.');
        if (!more.lookingAt()) {
            return Optional.empty();
        } else if (dot < 0) {
            return Optional.of("a variable's name cannot have a dash: write " + chain
                    + GoString.split(more.group(), ".").get(0).replace('-', '_'));
        }
        String keys = GoString.split(chain.substring(dot + 1) + more.group(), ".").stream()
                .map(Quoting::quote)
                .collect(Collectors.joining(" "));
        return Optional.of("a key with a dash needs index: write (index " + (dot == 0 ? "." : chain.substring(0, dot))
                + " " + keys + ")");
    }

    private static Optional<String> subscript(String chain, String rest) {
        StringBuilder keys = new StringBuilder();
        for (Matcher key = SUBSCRIPT.matcher(CheckedText.of(rest)); key.find(); ) {
            String name = Stream.of(key.group(1), key.group(2), key.group(4))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .map(Quoting::quote)
                    .orElse(key.group(3));
            keys.append(' ').append(name);
        }
        return keys.isEmpty()
                ? Optional.empty()
                : Optional.of("templates have no [ ]: write (index " + chain + keys + ")");
    }
}

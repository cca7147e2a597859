package dev.pintle.testbed.corpus;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What Helm can tell about a chart with no cluster. */
record ChartSurvey(Program helm, CorpusCase subject) {
    private static final Pattern TOP_KEY = Pattern.compile("(\\w+):.*");
    private static final Pattern KEY = Pattern.compile("\\s*(?:- )?[\"']?([\\w./-]+)[\"']?\\s*[:=].*");

    /** Flags that give an upgrade something to do: an annotation on the pods, wherever the chart's values offer one. */
    List<String> changes() {
        List<String> flags = new ArrayList<>();
        String section = "";
        for (String line : run(List.of("show", "values", subject.chart())).toList()) {
            Matcher top = TOP_KEY.matcher(line);
            section = top.matches() ? top.group(1) : section;
            if (line.matches("(  )?podAnnotations: \\{}.*")) {
                flags.add("--set=" + (line.startsWith(" ") ? section + "." : "") + "podAnnotations.upgraded=once");
            }
        }
        return flags;
    }

    /** Hides the values of the keys that differ between two renders, such as passwords and their checksums. */
    UnaryOperator<String> randomValueMask() {
        List<String> keys = subject.random() ? randomKeys() : List.of();
        if (keys.isEmpty()) {
            return line -> line;
        }
        Pattern value = Pattern.compile("(?<![\\w-])(" + String.join("|", keys) + ")[\"']?\\s*[:=].*");
        return line -> value.matcher(line).replaceFirst("$1 <random>");
    }

    private List<String> randomKeys() {
        List<String> template = Stream.concat(
                        Stream.of("template", "--kube-version=1.34.0", "rel"), subject.chartAndValues().stream())
                .toList();
        Set<String> first = run(template).collect(Collectors.toSet());
        return run(template)
                .filter(line -> !first.contains(line))
                .map(KEY::matcher)
                .filter(Matcher::matches)
                .map(key -> Pattern.quote(key.group(1)))
                .distinct()
                .toList();
    }

    private Stream<String> run(List<String> arguments) {
        try (Scratch scratch = new Scratch()) {
            return helm.run(Program.Call.in(scratch.path(), arguments)).text().lines();
        }
    }
}

package dev.pintle.chart.internal.load;

import dev.pintle.chart.internal.glob.PathPattern;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import java.util.ArrayList;
import java.util.List;

/** The rules of a {@code .helmignore} file, which say what a chart folder's loader leaves out. */
final class HelmIgnore {
    static final String FILE = ".helmignore";

    private static final String ALWAYS = "templates/.?*";

    private record Rule(PathPattern pattern, boolean wholePath, boolean foldersOnly, boolean negated) {
        /** A negated rule does not bring a file back: it ignores everything else. */
        boolean ignores(String path, boolean isFolder) {
            return negated != ((isFolder || !foldersOnly) && pattern.matches(wholePath ? path : SlashPaths.base(path)));
        }
    }

    private final List<Rule> rules = new ArrayList<>();

    HelmIgnore(String text, String file) {
        List<String> lines = GoString.split(text + "\n" + ALWAYS, "\n");
        for (int i = 0; i < lines.size(); i++) {
            String line = GoString.trimSpace(lines.get(i));
            if (!line.isEmpty() && !line.startsWith("#")) {
                rules.add(rule(line, new Position(file, i + 1, 1)));
            }
        }
    }

    private static Rule rule(String line, Position position) {
        String body = GoString.trimSuffix(GoString.trimPrefix(line, "!"), "/");
        PathPattern pattern = PathPattern.parse(GoString.trimPrefix(body, "/"));
        if (line.contains("**")) {
            throw new Failure("double-star (**) syntax is not supported", position);
        } else if (pattern == null) {
            throw new Failure("syntax error in pattern", position);
        }
        return new Rule(pattern, body.contains("/"), line.endsWith("/"), line.startsWith("!"));
    }

    boolean ignores(String path, boolean isFolder) {
        for (Rule rule : rules) {
            if (rule.ignores(path, isFolder)) {
                return true;
            }
        }
        return false;
    }
}

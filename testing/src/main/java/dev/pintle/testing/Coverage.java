package dev.pintle.testing;

import dev.pintle.chart.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the tests have run of a chart's templates, and of those of its subcharts that are folders. A line counts if it has text or an
 * action. Each {@code if}, {@code with} and {@code range} is two branches, whether or not it has an {@code else}.
 *
 * @param untestedValues the keys of values.yaml that no test sets, and no test's render reads
 */
public record Coverage(List<TemplateFile> files, List<UntestedValue> untestedValues) {
    /** The formats of a coverage file. */
    public enum Format {
        LCOV,
        COBERTURA,
        /** One page that needs no other file. */
        HTML
    }

    /** How many of some lines or branches have run. */
    public record Share(int covered, int total) {
        /** Rounded down to a tenth, so that only all is 100. That of nothing is 100 too. */
        public double percent() {
            return total == 0 ? 100 : Math.floor(1000.0 * covered / total) / 10;
        }

        /** Without rounding. */
        public boolean isAtLeast(double percent) {
            return 100.0 * covered >= percent * total;
        }

        public Share plus(Share other) {
            return new Share(covered + other.covered, total + other.total);
        }

        /** Such as {@code 75.0% (3/4)}. */
        @Override
        public String toString() {
            return total == 0 ? "-" : percent() + "% (" + covered + "/" + total + ")";
        }
    }

    /**
     * An {@code if}, a {@code with} or a {@code range}.
     *
     * @param taken how often its body ran
     * @param skipped how often it did not, and the {@code else} did if there is one
     */
    public record Branch(int line, String keyword, long taken, long skipped) {}

    /**
     * A template file.
     *
     * @param hits how often each line ran, with the lines of its named templates
     */
    public record TemplateFile(
            Path path,
            String text,
            SortedMap<Integer, Long> hits,
            List<Branch> branchPoints,
            List<NamedTemplate> namedTemplates) {
        public Share lines() {
            return shareOfLines(hits);
        }

        public Share branches() {
            return shareOfBranches(branchPoints);
        }

        /** The lines that never ran, or have a branch that never did. */
        public SortedSet<Integer> missedLines() {
            return Stream.concat(
                            hits.entrySet().stream()
                                    .filter(line -> line.getValue() == 0)
                                    .map(Map.Entry::getKey),
                            branchPoints.stream()
                                    .filter(branch -> branch.taken() == 0 || branch.skipped() == 0)
                                    .map(Branch::line))
                    .collect(Collectors.toCollection(TreeSet::new));
        }
    }

    /**
     * A {@code define} or a {@code block}.
     *
     * @param line its first that can run
     */
    public record NamedTemplate(String name, int line, long calls, Share lines, Share branches) {}

    /** A key such as {@code image.pullPolicy}, and its place in values.yaml. */
    public record UntestedValue(String key, Location location) {}

    public Coverage {
        files = List.copyOf(files);
        untestedValues = List.copyOf(untestedValues);
    }

    public Share lines() {
        return files.stream().map(TemplateFile::lines).reduce(new Share(0, 0), Share::plus);
    }

    public Share branches() {
        return files.stream().map(TemplateFile::branches).reduce(new Share(0, 0), Share::plus);
    }

    /** Lines and branches together. */
    public Share total() {
        return lines().plus(branches());
    }

    /** The content of a coverage file. It names templates by the paths under which their charts were given. */
    public String format(Format format) {
        return switch (format) {
            case LCOV -> CoverageFiles.lcov(this);
            case COBERTURA -> CoverageFiles.cobertura(this);
            case HTML -> new CoveragePage(this).html();
        };
    }

    Coverage plus(Coverage other) {
        return new Coverage(
                Stream.concat(files.stream(), other.files.stream()).toList(),
                Stream.concat(untestedValues.stream(), other.untestedValues.stream())
                        .toList());
    }

    static Share shareOfLines(Map<Integer, Long> hits) {
        return new Share((int) hits.values().stream().filter(count -> count > 0).count(), hits.size());
    }

    static Share shareOfBranches(List<Branch> branches) {
        return new Share(
                branches.stream()
                        .mapToInt(branch -> Long.signum(branch.taken()) + Long.signum(branch.skipped()))
                        .sum(),
                2 * branches.size());
    }
}

package dev.pintle.testing;

import dev.pintle.testing.internal.xml.XmlElement;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Coverage in the formats that other tools read. Named templates stand for functions there. */
final class CoverageFiles {
    private CoverageFiles() {}

    static String lcov(Coverage coverage) {
        List<String> lines = new ArrayList<>();
        for (Coverage.TemplateFile file : coverage.files()) {
            lines.add("TN:");
            lines.add("SF:" + onOneLine(slashed(file.path())));
            file.namedTemplates().forEach(named -> lines.add("FN:" + named.line() + "," + onOneLine(named.name())));
            file.namedTemplates().forEach(named -> lines.add("FNDA:" + named.calls() + "," + onOneLine(named.name())));
            lines.add("FNF:" + file.namedTemplates().size());
            lines.add("FNH:"
                    + file.namedTemplates().stream()
                            .filter(named -> named.calls() > 0)
                            .count());
            for (int block = 0; block < file.branchPoints().size(); block++) {
                Coverage.Branch branch = file.branchPoints().get(block);
                boolean isReached = branch.taken() + branch.skipped() > 0;
                lines.add("BRDA:" + branch.line() + "," + block + ",0," + (isReached ? branch.taken() : "-"));
                lines.add("BRDA:" + branch.line() + "," + block + ",1," + (isReached ? branch.skipped() : "-"));
            }
            lines.add("BRF:" + file.branches().total());
            lines.add("BRH:" + file.branches().covered());
            file.hits().forEach((line, count) -> lines.add("DA:" + line + "," + count));
            lines.add("LF:" + file.lines().total());
            lines.add("LH:" + file.lines().covered());
            lines.add("end_of_record");
        }
        return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
    }

    static String cobertura(Coverage coverage) {
        XmlElement root = withRates(XmlElement.root("coverage"), coverage.lines(), coverage.branches())
                .with("lines-covered", coverage.lines().covered())
                .with("lines-valid", coverage.lines().total())
                .with("branches-covered", coverage.branches().covered())
                .with("branches-valid", coverage.branches().total())
                .with("version", "1")
                .with("timestamp", 0);
        root.add("sources").add("source").text(".");
        XmlElement classes = withRates(root.add("packages").add("package"), coverage.lines(), coverage.branches())
                .with("name", "templates")
                .add("classes");
        for (Coverage.TemplateFile file : coverage.files()) {
            XmlElement element = withRates(classes.add("class"), file.lines(), file.branches())
                    .with("name", slashed(file.path()))
                    .with("filename", slashed(file.path()));
            XmlElement methods = element.add("methods");
            file.namedTemplates()
                    .forEach(named -> withRates(methods.add("method"), named.lines(), named.branches())
                            .with("name", named.name())
                            .with("signature", "")
                            .add("lines")
                            .add("line")
                            .with("number", named.line())
                            .with("hits", named.calls()));
            XmlElement lines = element.add("lines");
            Map<Integer, List<Coverage.Branch>> branches =
                    file.branchPoints().stream().collect(Collectors.groupingBy(Coverage.Branch::line));
            file.hits().forEach((number, count) -> {
                XmlElement line = lines.add("line")
                        .with("number", number)
                        .with("hits", count)
                        .with("branch", branches.containsKey(number));
                Coverage.Share share = Coverage.shareOfBranches(branches.getOrDefault(number, List.of()));
                if (share.total() > 0) {
                    line.with(
                            "condition-coverage",
                            (int) share.percent() + "% (" + share.covered() + "/" + share.total() + ")");
                }
            });
        }
        return root.document();
    }

    private static XmlElement withRates(XmlElement element, Coverage.Share lines, Coverage.Share branches) {
        return element.with("line-rate", rate(lines))
                .with("branch-rate", rate(branches))
                .with("complexity", 0);
    }

    private static String rate(Coverage.Share share) {
        return String.format(Locale.ROOT, "%.3f", share.percent() / 100);
    }

    private static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    private static String onOneLine(String name) {
        return name.replaceAll("\\R", " ");
    }
}

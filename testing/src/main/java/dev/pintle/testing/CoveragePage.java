package dev.pintle.testing;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Coverage as one HTML page, with no script. It shows each template, with what was missed in words as well as in colour. */
final class CoveragePage {
    private static final String HEAD = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Chart coverage</title>
            <style>
            :root { color-scheme: light dark; --ran: #2da44e22; --partly: #d4a72c44; --missed: #f8514944; --rule: #8884 }
            body { font: 15px/1.45 system-ui, sans-serif; margin: 2rem auto; max-width: 76rem; padding: 0 1rem }
            h2 { font-size: 1.1rem; margin-top: 2.5rem; overflow-wrap: anywhere }
            table { border-collapse: collapse; width: 100% }
            th, td { padding: 0 .6rem; text-align: left; vertical-align: top }
            .list th, .list td { border-bottom: 1px solid var(--rule); padding: .25rem .6rem }
            .list td:first-child { overflow-wrap: anywhere }
            .list .named td:first-child { padding-left: 2rem }
            .list .number, .source .number { text-align: right; white-space: nowrap }
            .source { border: 1px solid var(--rule); font: 13px/1.5 ui-monospace, monospace }
            .source .number { opacity: .65; user-select: none; width: 1% }
            .text { overflow-wrap: anywhere; white-space: pre-wrap }
            .note { font-family: system-ui, sans-serif; font-style: italic; text-align: right; user-select: none; width: 11rem }
            .ran { background: var(--ran) } .partly { background: var(--partly) } .missed { background: var(--missed) }
            </style>
            <h1>Chart coverage</h1>
            """;

    private final Coverage coverage;
    private final StringBuilder page = new StringBuilder(HEAD);

    CoveragePage(Coverage coverage) {
        this.coverage = coverage;
    }

    String html() {
        page.append("<table class=list>\n<tr><th>Template<th class=number>Lines<th class=number>Branches\n");
        for (int i = 0; i < coverage.files().size(); i++) {
            Coverage.TemplateFile file = coverage.files().get(i);
            summary("file", link("t" + i, file.path().toString()), file.lines(), file.branches());
            for (Coverage.NamedTemplate named : file.namedTemplates()) {
                summary("named", link("t" + i + "-" + named.line(), named.name()), named.lines(), named.branches());
            }
        }
        summary("file", "<b>All</b>", coverage.lines(), coverage.branches());
        page.append("</table>\n");
        if (!coverage.untestedValues().isEmpty()) {
            page.append("<h2>Values that no test sets or reads</h2>\n<table class=list>\n");
            coverage.untestedValues()
                    .forEach(value -> page.append("<tr><td>" + escaped(value.key()) + "<td>"
                            + escaped(value.location().withoutColumn()) + "\n"));
            page.append("</table>\n");
        }
        for (int i = 0; i < coverage.files().size(); i++) {
            source("t" + i, coverage.files().get(i));
        }
        return page.append("</html>\n").toString();
    }

    private void summary(String style, String nameAsHtml, Coverage.Share lines, Coverage.Share branches) {
        page.append("<tr class=" + style + "><td>" + nameAsHtml);
        for (Coverage.Share share : List.of(lines, branches)) {
            String state = share.total() == 0
                    ? ""
                    : share.covered() == share.total() ? " ran" : share.covered() == 0 ? " missed" : " partly";
            page.append("<td class=\"number" + state + "\">" + share);
        }
        page.append('\n');
    }

    private void source(String id, Coverage.TemplateFile file) {
        page.append("<h2 id=" + id + ">" + escaped(file.path().toString()) + "</h2>\n<table class=source>\n");
        Map<Integer, List<Coverage.Branch>> branches =
                file.branchPoints().stream().collect(Collectors.groupingBy(Coverage.Branch::line));
        String[] lines = file.text().split("\r?\n", -1);
        for (int number = 1; number <= lines.length - (file.text().endsWith("\n") ? 1 : 0); number++) {
            Long hits = file.hits().get(number);
            String missed = hits != null && hits == 0
                    ? "never ran"
                    : branches.getOrDefault(number, List.of()).stream()
                            .flatMap(branch -> missedWay(branch).stream())
                            .collect(Collectors.joining("; "));
            String state =
                    hits == null ? "" : hits == 0 ? " class=missed" : missed.isEmpty() ? " class=ran" : " class=partly";
            page.append("<tr id=" + id + "-" + number + state + "><td class=number>" + number + "<td class=number>"
                    + (hits == null ? "" : hits + "×") + "<td class=text>" + escaped(lines[number - 1])
                    + "</td><td class=note>" + missed + "\n");
        }
        page.append("</table>\n");
    }

    private static Optional<String> missedWay(Coverage.Branch branch) {
        boolean isIf = branch.keyword().equals("if");
        if (branch.taken() == 0) {
            return Optional.of(branch.keyword()
                    + (branch.skipped() == 0 ? " never reached" : isIf ? " never true" : " always empty"));
        }
        return branch.skipped() > 0
                ? Optional.empty()
                : Optional.of(branch.keyword() + (isIf ? " never false" : " never empty"));
    }

    private static String link(String id, String text) {
        return "<a href=\"#" + id + "\">" + escaped(text) + "</a>";
    }

    /** For the content of an element. No user's text goes into an attribute. */
    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}

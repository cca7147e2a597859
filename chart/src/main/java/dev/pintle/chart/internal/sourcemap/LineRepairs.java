package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.sourcemap.RepairTrials.Repair;
import dev.pintle.chart.internal.sourcemap.TemplateWrite.Piece;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.List;
import java.util.Optional;

/** Repairs of a line that is wrong in itself, wherever it stands. Each is tried before it is advised. */
record LineRepairs(TracedDocument document, RepairTrials trials) {
    private static final int MAX_BREAKS = 20;

    /** Looks for a tab or a missing line break, on the line where the parser stopped or the one before. */
    Optional<Repair> ofLayout(int stop) {
        return tab(stop).or(() -> lineBreak(stop)).or(() -> stop == 0 ? Optional.empty() : lineBreak(stop - 1));
    }

    /** Looks for a value that needs quotes, on the line where the parser stopped or the one before. */
    Optional<Repair> ofValue(int stop) {
        return quotes(stop).or(() -> stop == 0 ? Optional.empty() : quotes(stop - 1));
    }

    private Optional<Repair> tab(int index) {
        TracedLine line = document.lines().get(index);
        return line.text().startsWith("\t", GoString.indentOf(line.text()))
                ? Optional.of(new Repair(
                        line.chain(), index, List.of("this line is indented with a tab, and YAML allows only spaces")))
                : Optional.empty();
    }

    private Optional<Repair> lineBreak(int index) {
        TracedLine line = document.lines().get(index).innermost();
        int added = GoString.indentOf(document.lines().get(index).text()) - GoString.indentOf(line.text());
        return line.pieces().stream()
                .skip(1)
                .filter(piece -> piece.offset() == 0)
                .limit(MAX_BREAKS)
                .flatMap(piece -> breakBefore(piece, index, added).stream())
                .findFirst();
    }

    /** Tries a line break before a piece, whose line was indented by {@code added} spaces after it was written. */
    private Optional<Repair> breakBefore(Piece piece, int index, int added) {
        TracedLine line = document.lines().get(index);
        int column = piece.column() + added;
        Site site = piece.site();
        if (piece.write()
                .indent()
                .filter(call -> call.function().equals("indent"))
                .isPresent()) {
            return parsesBroken(index, column, added, 0)
                    ? repair(index, piece, site, "indent starts no new line: it parses with nindent in its place")
                    : Optional.empty();
        }
        Optional<Site> trim = trimBefore(site);
        if (trim.isPresent() && parsesBroken(index, column, added + GoString.indentOf(site.line()), 0)) {
            return repair(
                    index,
                    piece,
                    trim.get(),
                    "the dash of " + (trim.get().equals(site) ? "{{-" : "-}}")
                            + " joins two lines: it parses without it");
        }
        String written = piece.write().text();
        int width = GoString.indentOf(line.text().replace('-', ' ')) + 2;
        int more = (int) written.chars().filter(c -> c == '\n').count();
        boolean isBlock = piece.write().isAction() && (more > 0 || piece.write().calls("toYaml"));
        return isBlock && parsesBroken(index, column, width, more)
                ? repair(
                        index,
                        piece,
                        site,
                        "this writes a block, which needs lines of its own: it parses with | nindent "
                                + (width - added))
                : Optional.empty();
    }

    /** The action that trimmed away the line break before a site. */
    private static Optional<Site> trimBefore(Site site) {
        String text = site.source().text();
        String before = text.substring(0, site.offset()).stripTrailing();
        if (before.length() >= site.lineStart()) {
            return Optional.empty();
        }
        return text.startsWith("{{-", site.offset())
                ? Optional.of(site)
                : before.endsWith("-}}")
                        ? Optional.of(new Site(site.source(), before.length() - 3).action())
                        : Optional.empty();
    }

    /** Whether the document parses with a line break at the column, and the next {@code 1 + more} lines indented. */
    private boolean parsesBroken(int index, int column, int width, int more) {
        List<String> texts = document.texts();
        String line = texts.get(index);
        if (column < 0 || column > line.length() || width < 0) {
            return false;
        }
        texts.set(index, line.substring(0, column) + "\n" + " ".repeat(width) + line.substring(column));
        for (int i = index + 1; i <= index + more && i < texts.size(); i++) {
            texts.set(i, " ".repeat(width) + texts.get(i));
        }
        return trials.pass(texts);
    }

    private Optional<Repair> quotes(int index) {
        TracedLine line = document.lines().get(index).innermost();
        List<String> texts = document.texts();
        String emptied = texts.get(index).replaceFirst("(?s)^( *+(?:- )?[\\w./-]++: | *+- ).*", "$1''");
        texts.set(index, emptied);
        if (line.pieces().isEmpty() || !trials.pass(texts)) {
            return Optional.empty();
        }
        Piece writer = line.pieces().stream()
                .filter(piece -> piece.write().isAction())
                .findFirst()
                .orElse(line.first());
        boolean isWhole = line.pieces().size() == 2
                && writer.equals(line.pieces().get(1))
                && line.first().text().matches(".*[:-] +");
        return repair(
                index,
                writer,
                writer.site(),
                "YAML reads part of this value as syntax: "
                        + (isWhole ? "add | quote" : "it must be one quoted string"));
    }

    private Optional<Repair> repair(int index, Piece piece, Site site, String hint) {
        return Optional.of(new Repair(document.lines().get(index).chainTo(piece, site), index, List.of(hint)));
    }
}

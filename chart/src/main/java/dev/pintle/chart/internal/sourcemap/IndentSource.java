package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.sourcemap.TemplateWrite.Piece;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One thing in a template that sets the indentation of some lines: the spaces that start a line of it, or an action.
 *
 * @param isBlock whether it is an action that writes several lines or indents them, and not the spaces before a line
 * @param lines the indexes of the rendered lines that it indents, in order
 */
record IndentSource(Piece piece, boolean isBlock, List<Integer> lines) {
    private record Key(Site site, boolean isBlock) {}

    static Collection<IndentSource> in(TracedDocument document) {
        Map<Key, IndentSource> sources = new LinkedHashMap<>();
        for (int i = 0; i < document.lines().size(); i++) {
            for (TracedLine layer : document.lines().get(i).layers()) {
                Piece piece = layer.first();
                if (piece.write().isAction()
                        && (piece.write().indent().isPresent()
                                || piece.write().text().contains("\n"))) {
                    add(sources, piece, true, i);
                }
                if (piece.followsSourceIndent()) {
                    add(sources, piece, false, i);
                }
            }
        }
        return sources.values();
    }

    private static void add(Map<Key, IndentSource> sources, Piece piece, boolean isBlock, int line) {
        sources.computeIfAbsent(
                        new Key(piece.site(), isBlock), key -> new IndentSource(piece, isBlock, new ArrayList<>()))
                .lines
                .add(line);
    }

    int distanceTo(int line) {
        return lines.stream().mapToInt(own -> Math.abs(own - line)).min().orElseThrow();
    }

    /** How many spaces this source adds to its lines, which is the most that they can move left. */
    long width() {
        return isBlock
                ? piece.write()
                        .indent()
                        .map(call -> call.width() == null ? Long.MAX_VALUE : call.width())
                        .orElse(0L)
                : GoString.indentOf(piece.site().line());
    }

    /**
     * A penalty for shifting the lines by this many spaces: the higher, the less usual the result is in charts.
     * Authors tend to line actions up with the YAML around them, so a shift towards that has a negative penalty.
     */
    int oddness(int shift) {
        Optional<TemplateWrite.Indent> call = piece.write().indent();
        if (!isBlock) {
            return call.isPresent() && width() + shift != 0 ? 4 : oddnessOfLine(piece.site(), shift);
        }
        return call.isEmpty()
                ? 3
                : call.get().function().equals("nindent") ? oddnessOfNindent(piece.site(), width(), shift) : 0;
    }

    /** An action with {@code nindent N} often stands N spaces in. */
    private static int oddnessOfNindent(Site action, long width, int shift) {
        int own = GoString.indentOf(action.line());
        return own == 0 ? 0 : own == width + shift ? -3 : own == width ? 3 : 0;
    }

    /** A line often starts where the {@code if} before it or the {@code end} after it does. */
    private static int oddnessOfLine(Site site, int shift) {
        String text = site.source().text();
        int own = GoString.indentOf(site.line());
        int next = text.indexOf('\n', site.offset()) + 1;
        String above = site.lineStart() == 0 ? "" : new Site(site.source(), site.lineStart() - 1).line();
        String below = next == 0 ? "" : new Site(site.source(), next).line();
        return beside(above, "(?:if|with|range|else)", own, shift) + beside(below, "(?:end|else)", own, shift);
    }

    private static int beside(String neighbour, String keyword, int own, int shift) {
        int indent = GoString.indentOf(neighbour);
        return indent == 0 || !neighbour.matches(" *+\\{\\{-? *+" + keyword + "\\b.*")
                ? 0
                : indent == own + shift ? -1 : indent == own ? 1 : 0;
    }

    String cure(int shift) {
        Optional<TemplateWrite.Indent> call = piece.write().indent();
        String spaces =
                Math.abs(shift) + (shift > 0 ? " more" : " fewer") + (Math.abs(shift) == 1 ? " space" : " spaces");
        if (!isBlock) {
            return "it parses with " + spaces + " at the start of this line";
        } else if (call.isEmpty()) {
            return "it parses with | indent " + shift + " at the end of this action";
        }
        return "it parses with "
                + (call.get().width() == null
                        ? spaces + " from " + call.get().function()
                        : call.get().function() + " " + (width() + shift));
    }

    /** The advice for an action without {@code nindent}, of which only the first line gets the spaces before it. */
    String cureOfRest(int width) {
        return "only the first line that this writes is indented: it parses with {{- and | nindent " + width;
    }
}

package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.sourcemap.TemplateWrite.Piece;
import dev.pintle.gotemplate.internal.syntax.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of rendered output, with the texts and actions that wrote it.
 *
 * @param pieces those that are not blank, in order
 * @param inner the line of an {@code include} or {@code tpl} that this one is a copy of, but for its indentation
 */
record TracedLine(String text, List<Piece> pieces, @Nullable TracedLine inner) {
    /** This line and those that it is a copy of, outermost first; none if it is blank. */
    List<TracedLine> layers() {
        List<TracedLine> layers = new ArrayList<>();
        for (TracedLine line = this; line != null && !line.pieces.isEmpty(); line = line.inner) {
            layers.add(line);
        }
        return layers;
    }

    TracedLine innermost() {
        List<TracedLine> layers = layers();
        return layers.isEmpty() ? this : layers.get(layers.size() - 1);
    }

    Piece first() {
        return pieces.get(0);
    }

    /** The given site in place of the piece's own, and then the calls that led to the piece, innermost first. */
    List<Site> chainTo(Piece piece, Site culprit) {
        Deque<Site> chain = new ArrayDeque<>();
        for (TracedLine layer : layers()) {
            boolean isLast = layer.pieces.contains(piece);
            List<Site> invocations = (isLast ? piece : layer.first()).write().invocations();
            for (int i = invocations.size() - 1; i >= 0; i--) {
                chain.push(invocations.get(i).action());
            }
            chain.push(isLast ? culprit : layer.first().site());
            if (isLast) {
                break;
            }
        }
        return List.copyOf(chain);
    }

    /** The site that wrote this line's first visible character, and then the calls that led there. */
    List<Site> chain() {
        Piece writer = innermost().first();
        return chainTo(writer, writer.site());
    }
}

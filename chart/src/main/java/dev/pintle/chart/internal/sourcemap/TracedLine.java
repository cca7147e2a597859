package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.sourcemap.TemplateWrite.Piece;
import dev.pintle.gotemplate.internal.syntax.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of output.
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

    /** The calls that led to a piece of one of the layers, innermost first, after the site to blame in its place. */
    List<Site> chainTo(Piece piece, Site blamed) {
        Deque<Site> chain = new ArrayDeque<>();
        for (TracedLine layer : layers()) {
            boolean isLast = layer.pieces.contains(piece);
            List<Site> invocations = (isLast ? piece : layer.first()).write().invocations();
            for (int i = invocations.size() - 1; i >= 0; i--) {
                chain.push(invocations.get(i).action());
            }
            chain.push(isLast ? blamed : layer.first().site());
            if (isLast) {
                break;
            }
        }
        return List.copyOf(chain);
    }

    /** To whatever wrote its first visible character. */
    List<Site> chain() {
        Piece writer = innermost().first();
        return chainTo(writer, writer.site());
    }
}

package dev.pintle.chart.internal.sourcemap;

import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a text or an action added to an output.
 *
 * @param action null for literal text
 * @param invocations the {@code template} actions that it ran under, innermost first
 */
record TemplateWrite(Site site, String text, Expression.@Nullable Pipeline action, List<Site> invocations) {
    /** A call of {@code indent} or {@code nindent}. The width is null unless it is written as a number. */
    record Indent(String function, @Nullable Long width) {}

    boolean isAction() {
        return action != null;
    }

    boolean calls(String function) {
        return action != null
                && action.commands().stream()
                        .anyMatch(command -> command.head() instanceof Expression.Identifier named
                                && named.name().equals(function));
    }

    /** The last call of {@code indent} or {@code nindent} in the action's pipeline. */
    Optional<Indent> indent() {
        Optional<Indent> found = Optional.empty();
        for (Expression.Command command : action == null ? List.<Expression.Command>of() : action.commands()) {
            if (command.head() instanceof Expression.Identifier function
                    && Set.of("indent", "nindent").contains(function.name())
                    && !command.arguments().isEmpty()) {
                found = Optional.of(new Indent(
                        function.name(),
                        command.arguments().get(0) instanceof Expression.Numeral number ? number.integer() : null));
            }
        }
        return found;
    }

    /** The part of a write that is on one line. It starts at that offset of the write's text, and that column of the line. */
    record Piece(TemplateWrite write, int offset, String text, int column) {
        /** The opening braces of an action, or the first visible character of a text. */
        Site site() {
            Site start = write.site();
            return write.isAction()
                    ? start.action()
                    : new Site(start.source(), start.offset() + offset + GoString.indentOf(text));
        }

        /** Whether the template's own spaces come before it, and not those of an action. */
        boolean followsSourceIndent() {
            return !write.isAction() || offset == 0;
        }
    }
}

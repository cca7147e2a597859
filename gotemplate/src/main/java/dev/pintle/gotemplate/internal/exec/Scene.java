package dev.pintle.gotemplate.internal.exec;

import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Site;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a template could see when it failed, or when it called the one that did.
 *
 * @param subject the expression at fault; for a call, the one that gave the callee its dot, if there is one
 * @param variables by name, with the {@code $}
 */
public record Scene(
        Site site,
        @Nullable Expression subject,
        @Nullable Object dot,
        Function<String, @Nullable Object> variables,
        TemplateSet templates) {
    /** As it is written. */
    public String text(Expression expression) {
        return site.source().text().substring(expression.start(), expression.end());
    }
}

package dev.pintle.gotemplate;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.budget.TextCache;
import dev.pintle.gotemplate.internal.exec.ExecutionError;
import dev.pintle.gotemplate.internal.exec.Interpreter;
import dev.pintle.gotemplate.internal.exec.TemplateSet;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Param;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.sprig.Sprig;
import dev.pintle.gotemplate.internal.sprig.StandardHost;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A parsed Go template, with Sprig's functions but no access to the environment or the network. Immutable and
 * thread-safe. As with {@link String#format}, a template that fails is an {@link IllegalArgumentException}, whose message
 * names the line.
 */
public final class GoTemplate {
    private static final FunctionTable FUNCTIONS = Sprig.newTable();

    private final Template main;
    private final TemplateSet set;
    private final TextCache<Regexp> regexps = StandardHost.newRegexpCache();

    private GoTemplate(TemplateFile file) {
        this.main = file.main();
        this.set = TemplateSet.EMPTY.with(List.of(file));
    }

    /**
     * Parses a template.
     *
     * @param name what errors call it
     * @throws IllegalArgumentException if the text is malformed or calls an unknown function
     */
    public static GoTemplate parse(String name, String text) {
        Source source = new Source(GoString.of(name), GoString.of(text));
        return guarded(() -> new GoTemplate(TemplateFile.parse(source, FUNCTIONS::has)));
    }

    /**
     * Runs the template.
     *
     * @param data the dot: text, booleans, numbers, nulls, and maps and collections of them
     * @param clock the time and the local zone of the date functions
     * @throws IllegalArgumentException if an action fails
     * @throws java.util.concurrent.CancellationException if the thread is interrupted
     */
    public String render(Map<String, ?> data, Clock clock) {
        return run(FUNCTIONS, data, clock);
    }

    /**
     * As {@link #render}, with a list as the dot. In place of Sprig's {@code last}, {@code last INDEX LIST} tells whether that
     * is the index of the last item, as in the templates of the helm-diff plugin.
     */
    public String renderList(List<?> items, Clock clock) {
        FunctionTable functions = Sprig.newTable();
        functions.pure(
                "last",
                Param.INT,
                Param.ANY,
                (index, list) ->
                        list instanceof Slice slice && index == slice.items().size() - 1);
        return run(functions, items, clock);
    }

    private String run(FunctionTable functions, Object data, Clock clock) {
        StandardHost host = new StandardHost(clock, false, regexps);
        return GoString.text(
                guarded(() -> new Interpreter(functions, host, null).run(set, main, JavaValues.toGo(data))));
    }

    private static <T> T guarded(Supplier<T> work) {
        try {
            return Budget.limited(work);
        } catch (ExecutionError e) {
            throw new IllegalArgumentException(
                    GoString.text("template: " + e.where() + ": " + e.activity() + ": " + e.getMessage()), e);
        } catch (GoError | LimitExceeded e) {
            throw new IllegalArgumentException(GoString.text(String.valueOf(e.getMessage())), e);
        }
    }
}

package dev.pintle.chart.internal.valueusage;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.render.HelmFunctions;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.function.GoFunction;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.sprig.StandardHost;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out text that is made from known text, since it may become a key or the name of a template. */
final class ConstantFolding {
    /** More choices than this count as unknown, which also ends the growth of text in a loop. */
    private static final int MAX_CHOICES = 24;

    private static final Set<String> FUNCTIONS = Set.of(
            "print",
            "printf",
            "cat",
            "toString",
            "lower",
            "upper",
            "title",
            "untitle",
            "camelcase",
            "kebabcase",
            "snakecase",
            "nospace",
            "replace",
            "trim",
            "trimAll",
            "trimPrefix",
            "trimSuffix",
            "split",
            "splitList",
            "b64dec",
            "base");

    /** None of the functions uses it. */
    private final Host host = new StandardHost(Clock.systemUTC(), false, StandardHost.newRegexpCache());

    /** The results for all choices of arguments, or null if they cannot be known. */
    @Nullable
    List<Object> results(String name, List<ValueSet> arguments) {
        GoFunction function = FUNCTIONS.contains(name) ? HelmFunctions.TABLE.function(name) : null;
        List<List<@Nullable Object>> choices = function == null ? null : choices(arguments);
        if (function == null || choices == null) {
            return null;
        }
        List<Object> results = new ArrayList<>();
        for (List<@Nullable Object> choice : choices) {
            if (fits(function, choice)) {
                try {
                    results.add(requireNonNull(function.body().call(host, choice.toArray())));
                } catch (GoError | LimitExceeded e) {
                    return null;
                }
            }
        }
        return results;
    }

    /** The texts that may come of writing one value after another. */
    static ValueSet joined(ValueSet first, ValueSet second) {
        List<List<@Nullable Object>> choices = choices(List.of(first, second));
        if (choices == null) {
            return first.or(second).blurred();
        }
        List<ValueSet> texts = new ArrayList<>();
        choices.forEach(pair -> texts.add(ValueSet.of(printed(pair.get(0)) + printed(pair.get(1)))));
        return ValueSet.anyOf(texts);
    }

    private static String printed(@Nullable Object value) {
        return value == null ? "" : Fmt.value(value);
    }

    private static @Nullable List<List<@Nullable Object>> choices(List<ValueSet> arguments) {
        List<List<@Nullable Object>> choices = List.of(List.of());
        for (ValueSet argument : arguments) {
            if (!argument.isPlain() || choices.size() * argument.scalars().size() > MAX_CHOICES) {
                return null;
            }
            List<@Nullable Object> scalars = new ArrayList<>(argument.scalars());
            if (scalars.isEmpty()) {
                scalars.add(null);
            }
            List<List<@Nullable Object>> longer = new ArrayList<>();
            for (List<@Nullable Object> choice : choices) {
                for (Object scalar : scalars) {
                    longer.add(new ArrayList<>(choice));
                    longer.get(longer.size() - 1).add(scalar);
                }
            }
            choices = longer;
        }
        return choices;
    }

    private static boolean fits(GoFunction function, List<@Nullable Object> arguments) {
        int wanted = function.params().size();
        boolean fits = function.rest() == null ? arguments.size() == wanted : arguments.size() >= wanted;
        for (int i = 0; fits && i < arguments.size(); i++) {
            Object argument = arguments.get(i);
            fits = argument == null
                    ? function.param(i).type() == GoType.ANY
                    : function.param(i).accepts(argument);
        }
        return fits;
    }
}

package dev.pintle.chart.internal.hint;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.chart.internal.report.DidYouMean;
import dev.pintle.gotemplate.internal.exec.ExecutionError;
import dev.pintle.gotemplate.internal.exec.ExecutionError.Frame;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.SyntaxError;
import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.gotemplate.internal.value.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cures for a template that failed while it ran. They name keys, but never show a value. */
public final class ExecutionHints {
    private static final Pattern NO_TEMPLATE = Pattern.compile(
            "(?:error calling include: template: no )?template \"([^\"]*)\" (?:not defined|associated)");
    private static final Pattern MIXED_NUMBERS = Pattern.compile(
            "error calling \\w+: incompatible types for comparison: (?:float64 and int(?:64)?|int(?:64)? and float64)");
    private static final Pattern NIL_ARGUMENT =
            Pattern.compile("error calling (?:index: index of untyped nil|len: len of nil pointer)");

    private final List<Frame> frames;
    private final Frame frame;
    private final String problem;

    private ExecutionHints(List<Frame> frames, String problem) {
        this.frames = frames;
        this.frame = frames.get(0);
        this.problem = problem;
    }

    /** Diagnoses a failed template. The inlines are the {@code tpl} strings that were running, outermost first. */
    public static Diagnosis diagnose(ExecutionError error, List<String> inlines, Dict values, Set<String> functions) {
        List<ExecutionError> errors = error.chain();
        ExecutionError last = errors.get(errors.size() - 1);
        List<Frame> frames = error.frames();
        List<Site> chain = new ArrayList<>();
        frames.stream().map(Frame::site).distinct().forEach(site -> chain.add(site.action()));
        Optional<String> hint;
        if (last.getCause() instanceof GoError own && own.getCause() instanceof SyntaxError syntax) {
            Site site =
                    Site.at(new Source(syntax.position().file(), inlines.get(inlines.size() - 1)), syntax.position());
            chain.add(0, site);
            hint = SyntaxHints.hint(syntax.problem(), site, functions);
        } else {
            hint = new ExecutionHints(frames, last.getMessage()).hint();
        }
        return CallChains.diagnose(chain, Diagnosis.Excerpt.NONE, hint.stream().toList(), values);
    }

    private Optional<String> hint() {
        Matcher missing = NO_TEMPLATE.matcher(CheckedText.of(problem));
        if (missing.lookingAt()) {
            return DidYouMean.nearest(missing.group(1), frame.templates().names())
                    .map(name -> "did you mean " + Quoting.quote(name) + "?");
        } else if (frame.subject() instanceof Expression.Command call
                && !call.arguments().isEmpty()) {
            return MIXED_NUMBERS.matcher(CheckedText.of(problem)).matches()
                    ? comparison(call)
                    : NIL_ARGUMENT.matcher(CheckedText.of(problem)).matches()
                            ? KeyChain.of(call.arguments().get(0), frame).flatMap(this::nilArgument)
                            : Optional.empty();
        }
        Optional<KeyChain> subject = KeyChain.of(frame.subject(), frame);
        if (problem.startsWith("nil pointer evaluating ") || problem.startsWith("can't evaluate field ")) {
            return subject.flatMap(this::brokenChain);
        }
        boolean gotNil = problem.startsWith("invalid value; expected ")
                || (problem.startsWith("wrong type for value") && problem.endsWith("got interface {}"));
        return gotNil
                ? subject.flatMap(this::nilArgument)
                : problem.startsWith("wrong type for value; expected string; got ")
                        ? subject.flatMap(ExecutionHints::notText)
                        : Optional.empty();
    }

    private Optional<String> brokenChain(KeyChain keys) {
        if (RootScopeHints.applyTo(keys)) {
            return RootScopeHints.hint(keys, frames);
        } else if (keys.isUnset()
                && keys.taken() + 1 < keys.names().size()
                && problem.endsWith("{}." + keys.names().get(keys.taken() + 1))) {
            List<String> rest =
                    keys.names().subList(keys.taken() + 1, keys.names().size());
            String safe = "(".repeat(rest.size()) + keys.text(keys.taken() + 1) + ")." + String.join(").", rest);
            return Optional.of(unset(keys, "set it, or write " + safe + ", which is empty when it is missing"));
        } else if (!keys.isComplete()
                && problem.startsWith("can't evaluate field " + keys.names().get(keys.taken()) + " ")) {
            return kindOf(keys.last())
                    .map(kind -> (keys.text(keys.taken()).equals(".") ? "the dot" : keys.text(keys.taken()))
                            + " is " + kind + ", so it has no key "
                            + keys.names().get(keys.taken()));
        }
        return Optional.empty();
    }

    private Optional<String> nilArgument(KeyChain keys) {
        if (RootScopeHints.applyTo(keys)) {
            return RootScopeHints.hint(keys, frames);
        }
        String empty = problem.contains("expected string") ? "\"\"" : problem.contains("expected int") ? "0" : "dict";
        return keys.isUnset()
                ? Optional.of(unset(keys, "set it, or write (" + keys.text() + " | default " + empty + ")"))
                : Optional.empty();
    }

    private static String unset(KeyChain keys, String cure) {
        Dict parent = (Dict) requireNonNull(keys.last());
        String key = keys.names().get(keys.taken());
        String path = keys.text(keys.taken() + 1);
        return parent.has(key)
                ? path + " is null: " + cure
                : path + " is not set"
                        + DidYouMean.nearest(key, parent.keys())
                                .map(near -> "; did you mean " + GoString.trimSuffix(path, key) + near + "?")
                                .orElse(": " + cure);
    }

    private static Optional<String> notText(KeyChain keys) {
        return keys.isComplete() && !(keys.last() instanceof Typed && !(keys.last() instanceof Int))
                ? kindOf(keys.last())
                        .map(kind -> keys.text() + " is " + kind + ", and a string is needed: write (toString "
                                + keys.text() + ")")
                : Optional.empty();
    }

    /** The cure for comparing a float with an integer. It also holds for {@code --set}, which gives integers. */
    private Optional<String> comparison(Expression.Command call) {
        StringJoiner cure = new StringJoiner(" ").add(frame.text(call.head()));
        Optional<KeyChain> culprit = Optional.empty();
        for (Expression argument : call.arguments()) {
            Optional<KeyChain> number =
                    KeyChain.of(argument, frame).filter(keys -> keys.isComplete() && keys.last() instanceof Double);
            culprit = culprit.or(() -> number);
            String text =
                    argument instanceof Expression.Pipeline ? "(" + frame.text(argument) + ")" : frame.text(argument);
            cure.add(
                    argument instanceof Expression.Numeral && text.matches("-?\\d+")
                            ? text + ".0"
                            : argument instanceof Expression.Numeral ? text : "(float64 " + text + ")");
        }
        return culprit.filter(keys -> call.arguments().size() > 1)
                .map(keys -> keys.text() + " is a float64, as is every number from a values file: write " + cure);
    }

    private static Optional<String> kindOf(@Nullable Object value) {
        return Optional.ofNullable(
                value instanceof String
                        ? "a string"
                        : value instanceof Boolean
                                ? "a boolean"
                                : value instanceof Double || value instanceof Int
                                        ? "a number"
                                        : value instanceof Slice ? "a list" : null);
    }
}

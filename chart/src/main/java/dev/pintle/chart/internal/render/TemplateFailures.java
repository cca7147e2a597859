package dev.pintle.chart.internal.render;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.exec.ExecutionError;
import dev.pintle.gotemplate.internal.syntax.SyntaxError;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Words template errors as Helm does. */
final class TemplateFailures {
    static final String NO_TEMPLATE = "template: no template ";

    /** Of a runaway chain of calls, this many are shown at each end. */
    private static final int SHOWN_CALLS = 3;

    private static final int LONG_CHAIN = 12;

    private TemplateFailures() {}

    static Failure of(SyntaxError error) {
        Position at = error.position();
        String place = "parse error at (" + at.file() + ":" + at.line() + "): ";
        List<String> clauses = GoString.split(error.problem(), ": ");
        return new Failure(place + error.problem(), at, error).thatHelmWords(place + clauses.get(clauses.size() - 1));
    }

    static Failure of(ExecutionError error) {
        List<ExecutionError> chain = error.chain();
        Throwable cause = chain.get(chain.size() - 1).getCause();

        if (cause instanceof FailCalled refusal) {
            return new Failure("execution error at (" + error.where() + "): " + refusal.getMessage(), null, cause);
        }
        StringJoiner message = new StringJoiner("\n");
        for (int i = 0; i < chain.size(); i++) {
            if (chain.size() <= LONG_CHAIN || i < SHOWN_CALLS || i >= chain.size() - SHOWN_CALLS) {
                message.add(laidOut(chain.get(i)));
            } else if (i == SHOWN_CALLS) {
                message.add("(" + (chain.size() - 2 * SHOWN_CALLS) + " more calls)");
            }
        }
        return new Failure(message.toString(), null, cause);
    }

    /** Helm lays a chain out in lines only if no function in it has failed in words of its own, as {@code tpl} does. */
    static String verbatim(ExecutionError error, List<String> inlines) {
        List<ExecutionError> chain = error.chain();
        ExecutionError last = chain.get(chain.size() - 1);
        if (last.getCause() instanceof LimitExceeded) {
            return of(error).getMessage();
        } else if (inlines.isEmpty()
                && (!last.getMessage().startsWith("error calling ")
                        || last.getMessage().contains(NO_TEMPLATE))) {
            List<String> calls = chain.stream().map(TemplateFailures::laidOut).toList();
            return IntStream.range(0, calls.size())
                    .filter(i -> i == 0 || !calls.get(i).equals(calls.get(i - 1)))
                    .mapToObj(calls::get)
                    .collect(Collectors.joining("\n"))
                    .replace(": " + NO_TEMPLATE, ":\n" + NO_TEMPLATE);
        }
        return inOneLine(chain, inlines);
    }

    /** What Helm 3 says after the place of the outermost call. */
    static String afterPlace(ExecutionError error, List<String> inlines) {
        List<ExecutionError> chain = error.chain();
        Throwable cause = chain.get(chain.size() - 1).getCause();
        return cause instanceof FailCalled || cause instanceof LimitExceeded
                ? String.valueOf(cause.getMessage())
                : GoString.trimPrefix(inOneLine(chain, inlines), "template: " + error.where() + ": ");
    }

    private static String inOneLine(List<ExecutionError> chain, List<String> inlines) {
        StringJoiner line = new StringJoiner(" ");
        Iterator<String> texts = inlines.iterator();
        for (ExecutionError call : chain) {
            String problem = call.getMessage();
            if (problem.equals("error calling tpl:")) {
                problem += " error during tpl function execution for " + Quoting.quote(texts.next()) + ":";
            } else if (problem.startsWith("error calling tpl: cannot parse")
                    && call.getCause() instanceof GoError own
                    && own.getCause() instanceof SyntaxError syntax) {
                problem = "error calling tpl: cannot parse template " + Quoting.quote(texts.next()) + ": "
                        + syntax.getMessage();
            }
            line.add("template: " + call.where() + ": " + call.activity() + ": " + problem);
            Budget.checkBytes(line.length());
        }
        return line.toString();
    }

    private static String laidOut(ExecutionError call) {
        return call.where() + "\n  " + call.activity() + ":\n    " + call.getMessage();
    }

    /** A chart's own complaint, by {@code fail} or {@code required}. */
    static final class FailCalled extends GoError {
        FailCalled(String message) {
            super(message);
        }
    }
}

package dev.pintle.chart.internal.render;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.exec.ExecutionError;
import dev.pintle.gotemplate.internal.syntax.SyntaxError;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.List;
import java.util.StringJoiner;

/** Words template errors as Helm does. */
final class TemplateFailures {
    /** Of a runaway chain of calls, this many are shown at each end. */
    private static final int SHOWN_CALLS = 3;

    private static final int LONG_CHAIN = 12;

    private TemplateFailures() {}

    static Failure of(SyntaxError error) {
        Position at = error.position();
        return new Failure("parse error at (" + at.file() + ":" + at.line() + "): " + error.problem(), at, error);
    }

    static Failure of(ExecutionError error) {
        List<ExecutionError> chain = error.chain();
        Throwable cause = chain.get(chain.size() - 1).getCause();
        Position position = innermostInFile(chain).position();
        if (cause instanceof Refusal refusal) {
            return new Failure("execution error at (" + error.where() + "): " + refusal.getMessage(), position, cause);
        }
        StringJoiner message = new StringJoiner("\n");
        for (int i = 0; i < chain.size(); i++) {
            if (chain.size() <= LONG_CHAIN || i < SHOWN_CALLS || i >= chain.size() - SHOWN_CALLS) {
                ExecutionError call = chain.get(i);
                message.add(call.where() + "\n  " + call.activity() + ":\n    " + call.getMessage());
            } else if (i == SHOWN_CALLS) {
                message.add("(" + (chain.size() - 2 * SHOWN_CALLS) + " more calls)");
            }
        }
        return new Failure(message.toString(), position, cause);
    }

    /** A {@code tpl} string is in no file that the user could open. */
    private static ExecutionError innermostInFile(List<ExecutionError> chain) {
        int i = chain.size() - 1;
        while (i > 0 && chain.get(i).position().file().equals(ParseCache.INLINE_NAME)) {
            i--;
        }
        return chain.get(i);
    }
}

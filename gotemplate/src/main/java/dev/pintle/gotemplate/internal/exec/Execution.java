package dev.pintle.gotemplate.internal.exec;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.syntax.Expression.Pipeline;
import dev.pintle.gotemplate.internal.syntax.Statement;
import dev.pintle.gotemplate.internal.syntax.Statement.Jump;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of one template: its statements and control flow. */
final class Execution {
    private final Interpreter interpreter;
    private final TemplateSet set;
    private final Template template;
    private final @Nullable Object data;
    private final Variables variables = new Variables();
    private final Evaluator evaluator;
    private final @Nullable Tracer tracer;

    Execution(Interpreter interpreter, TemplateSet set, Template template, @Nullable Object data) {
        this.interpreter = interpreter;
        this.set = set;
        this.template = template;
        this.data = data;
        this.tracer = interpreter.tracer;
        this.evaluator = new Evaluator(interpreter, set, template, variables);
    }

    void run() {
        Budget.checkInterrupt();
        variables.declare("$", data);
        interpreter.held.hold(variables);
        try {
            block(template.body(), data);
            interpreter.held.release();
        } catch (ExecutionError e) {
            throw e;
        } catch (GoError | LimitExceeded e) {
            throw evaluator.errorHere(e);
        }
    }

    /** Returns the jump that cut the block short, if one did. */
    private @Nullable Jump block(List<Statement> statements, @Nullable Object dot) {
        interpreter.enter();
        Jump jump = null;
        for (int i = 0; jump == null && i < statements.size(); i++) {
            jump = statement(statements.get(i), dot);
        }
        interpreter.leave();
        return jump;
    }

    private @Nullable Jump statement(Statement statement, @Nullable Object dot) {
        if (tracer != null) {
            tracer.reached(template.source(), statement);
        }
        if (statement instanceof Statement.Text text) {
            interpreter.write(template.source(), text.offset(), text.text());
        } else if (statement instanceof Statement.Action action) {
            Pipeline pipeline = action.pipeline();
            Object value = evaluator.pipeline(pipeline, dot);
            if (pipeline.variables().isEmpty()) {
                if (tracer != null) {
                    tracer.passed("print", value);
                }
                interpreter.print(template.source(), pipeline, Fmt.action(value));
            }
        } else if (statement instanceof Statement.Branch branch) {
            return branch(branch, dot);
        } else if (statement instanceof Statement.Range range) {
            return range(range, dot);
        } else if (statement instanceof Statement.Invoke invoke) {
            invoke(invoke, dot);
        } else {
            return (Jump) statement;
        }
        return null;
    }

    private @Nullable Jump branch(Statement.Branch branch, @Nullable Object dot) {
        int mark = variables.mark();
        Object value = evaluator.pipeline(branch.test(), dot);
        interpreter.held.hold(value);
        boolean isTaken = GoValues.isTrue(value);
        if (tracer != null) {
            tracer.branched(template.source(), branch.test(), isTaken);
        }
        Jump jump = isTaken ? block(branch.then(), branch.movesDot() ? value : dot) : block(branch.otherwise(), dot);
        interpreter.held.release();
        variables.dropTo(mark);
        return jump;
    }

    private @Nullable Jump range(Statement.Range range, @Nullable Object dot) {
        int mark = variables.mark();
        Object over = evaluator.pipeline(range.over(), dot);
        interpreter.held.hold(over);
        if (tracer != null) {
            tracer.passed("range", over);
            tracer.branched(
                    template.source(),
                    range.over(),
                    over instanceof Int count ? count.value() > 0 : GoValues.isTrue(over));
        }
        Jump jump = loop(range, over) ? null : block(range.otherwise(), dot);
        interpreter.held.release();
        variables.dropTo(mark);
        // In Go a `break` in the else block ends this range, while a `continue` there reaches the one around it.
        return jump == Jump.BREAK ? null : jump;
    }

    /** Tells whether there was anything to loop over. */
    private boolean loop(Statement.Range range, @Nullable Object over) {
        boolean running = true;
        if (over instanceof Slice slice) {
            for (int i = 0; running && i < slice.size(); i++) {
                running = iteration(range, Int.of(i), slice.get(i));
            }
            return slice.size() > 0;
        } else if (over instanceof Dict dict) {
            Dict snapshot = dict.shallowCopy();
            interpreter.held.hold(snapshot);
            interpreter.held.made(snapshot);
            List<String> keys = snapshot.sortedKeys();
            for (int i = 0; running && i < keys.size(); i++) {
                running = iteration(range, keys.get(i), snapshot.get(keys.get(i)));
            }
            interpreter.held.release();
            return !keys.isEmpty();
        } else if (over instanceof Int count) {
            if (range.over().variables().size() > 1) {
                throw new GoError("can't use " + Fmt.value(count) + " to iterate over more than one variable");
            }
            for (long i = 0; running && i < count.value(); i++) {
                running = iteration(range, null, new Int(count.type(), i, count.stringer()));
            }
            return count.value() > 0;
        } else if (over != null) {
            throw new GoError("range can't iterate over " + Fmt.value(over));
        }
        return false;
    }

    /** Tells whether the loop goes on. */
    private boolean iteration(Statement.Range range, @Nullable Object key, @Nullable Object item) {
        Budget.checkInterrupt();
        Object element = item == null ? Evaluator.NIL_INTERFACE : item;
        List<String> names = range.over().variables();
        int mark = variables.mark();
        for (int i = 0; i < names.size(); i++) {
            evaluator.bind(range.over(), names.get(i), i == names.size() - 1 ? element : key);
        }
        Jump jump = block(range.body(), element);
        variables.dropTo(mark);
        return jump != Jump.BREAK;
    }

    private void invoke(Statement.Invoke invoke, @Nullable Object dot) {
        Template callee = set.find(invoke.name());
        if (callee == null) {
            String problem = "template " + Quoting.quote(invoke.name()) + " not defined";
            String shown = "{{template " + template.source().text().substring(invoke.offset(), invoke.end()) + "}}";
            throw new ExecutionError(
                    template, evaluator.frame(invoke.offset(), null, dot), shown, problem, new GoError(problem));
        }
        evaluator.moveTo(dot);
        Object argument = invoke.data() == null ? null : evaluator.pipeline(invoke.data(), dot);
        if (tracer != null) {
            tracer.invoked(template.source(), invoke.offset());
        }
        try {
            new Execution(interpreter, set, callee, argument).run();
        } catch (ExecutionError e) {
            throw e.invokedFrom(evaluator.frame(invoke.offset(), invoke.data(), dot));
        }
        if (tracer != null) {
            tracer.returned();
        }
    }
}

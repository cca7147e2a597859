package dev.pintle.gotemplate.internal.exec;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.exec.ExecutionError.Frame;
import dev.pintle.gotemplate.internal.function.GoFunction;
import dev.pintle.gotemplate.internal.function.Param;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Expression.Command;
import dev.pintle.gotemplate.internal.syntax.Expression.Pipeline;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.gotemplate.internal.value.Struct;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates the expressions of one running template. */
final class Evaluator {
    /**
     * A nil as it comes out of a map or list. Go tells it from no value at all: {@code .a.b} fails on it, and no typed
     * parameter takes it. The end of a pipeline turns it into plain null, which is why {@code (.a).b} works.
     */
    static final Object NIL_INTERFACE = new Object();

    /** Stands where the previous command's value would, in a pipeline's first command. */
    private static final Object NOT_PIPED = new Object();

    private static final int LONG_EXPRESSION = 1024;

    /** An error may quote a whole argument, and is reworded and masked on its way to the user. */
    private static final int COPIES_OF_A_MESSAGE = 8;

    private final Interpreter interpreter;
    private final TemplateSet set;
    private final Template template;
    private final Variables variables;

    /** What an error will point at. */
    private Expression current = new Expression.Dot(0, 0);

    private @Nullable Object currentDot;
    /** The command whose value the next one is piped. */
    private Expression lastCommand = current;
    /** What gave a function a value of the wrong type. Go points elsewhere if it was piped. */
    private @Nullable Expression mistypedArgument;

    Evaluator(Interpreter interpreter, TemplateSet set, Template template, Variables variables) {
        this.set = set;
        this.interpreter = interpreter;
        this.template = template;
        this.variables = variables;
    }

    ExecutionError errorHere(RuntimeException cause) {
        return error(current, String.valueOf(cause.getMessage()), cause);
    }

    private ExecutionError error(Expression at, String problem, RuntimeException cause) {
        Expression subject = cause instanceof ExecutionError ? dataOf(at) : requireNonNullElse(mistypedArgument, at);
        String text = text(at);
        if (text.length() > LONG_EXPRESSION) {
            // Each call of a recursion makes its own copy.
            Memory.keep(text.length());
        }
        return new ExecutionError(template, frame(at.anchor(), subject, currentDot), text, problem, cause);
    }

    /** The second argument of {@code include} or {@code tpl}, unless it is piped. */
    private static @Nullable Expression dataOf(Expression call) {
        return call instanceof Command command && command.arguments().size() == 2
                ? command.arguments().get(1)
                : null;
    }

    Frame frame(int offset, @Nullable Expression subject, @Nullable Object dot) {
        return new Frame(
                new Site(template.source(), offset), subject, plain(dot), name -> plain(variables.get(name)), set);
    }

    /** Go prints the parsed form, so the template's own spacing is lost. */
    private String text(Expression expression) {
        if (expression instanceof Pipeline pipeline) {
            String targets = pipeline.variables().isEmpty()
                    ? ""
                    : String.join(", ", pipeline.variables()) + (pipeline.assigns() ? " = " : " := ");
            return targets
                    + String.join(
                            " | ", pipeline.commands().stream().map(this::text).toList());
        } else if (expression instanceof Command command) {
            StringBuilder words = new StringBuilder(operandText(command.head()));
            command.arguments().forEach(argument -> words.append(' ').append(operandText(argument)));
            return words.toString();
        } else if (expression instanceof Expression.Fields fields && fields.receiver() instanceof Pipeline) {
            return operandText(fields.receiver()) + "." + String.join(".", fields.names());
        }
        return template.source().text().substring(expression.start(), expression.end());
    }

    private String operandText(Expression operand) {
        return operand instanceof Pipeline ? "(" + text(operand) + ")" : text(operand);
    }

    @Nullable
    Object pipeline(Pipeline pipeline, @Nullable Object dot) {
        current = pipeline;
        currentDot = dot;
        interpreter.enter();
        Object value = NOT_PIPED;
        List<Command> commands = pipeline.commands();
        for (int i = 0; i < commands.size(); i++) {
            value = plain(command(commands.get(i), dot, value));
            lastCommand = commands.get(i);
        }
        interpreter.leave();
        for (int i = 0; i < pipeline.variables().size(); i++) {
            bind(pipeline, pipeline.variables().get(i), value);
        }
        return value;
    }

    /** Lets go of the dot of a block that has ended, which no count of memory would reach. */
    void moveTo(@Nullable Object dot) {
        currentDot = dot;
    }

    void bind(Pipeline pipeline, String name, @Nullable Object value) {
        if (pipeline.assigns()) {
            variables.assign(name, value);
        } else {
            variables.declare(name, value);
        }
    }

    private static @Nullable Object plain(@Nullable Object value) {
        return value == NIL_INTERFACE ? null : value;
    }

    private @Nullable Object command(Command command, @Nullable Object dot, @Nullable Object piped) {
        Expression head = command.head();
        if (head instanceof Expression.Identifier identifier) {
            return function(identifier, command, command.arguments(), dot, piped);
        } else if (head instanceof Expression.Fields fields) {
            return fields(fields, command.arguments(), dot, piped);
        }
        current = head;
        if (piped != NOT_PIPED || !command.arguments().isEmpty()) {
            throw new GoError("can't give argument to non-function " + text(head));
        } else if (head instanceof Expression.Literal literal && literal.value() == null) {
            throw new GoError("nil is not a command");
        }
        return operand(head, dot);
    }

    private @Nullable Object operand(Expression operand, @Nullable Object dot) {
        current = operand;
        if (operand instanceof Expression.Fields fields) {
            return fields(fields, List.of(), dot, NOT_PIPED);
        } else if (operand instanceof Expression.Literal literal) {
            return literal.value();
        } else if (operand instanceof Expression.Variable variable) {
            return variables.get(variable.name());
        } else if (operand instanceof Pipeline pipeline) {
            return pipeline(pipeline, dot);
        } else if (operand instanceof Expression.Identifier identifier) {
            return function(identifier, identifier, List.of(), dot, NOT_PIPED);
        } else if (operand instanceof Expression.Numeral numeral) {
            if (numeral.ideal() == null) {
                throw new GoError(text(numeral) + " overflows int");
            }
            return numeral.ideal();
        }
        return dot;
    }

    private @Nullable Object fields(
            Expression.Fields fields, List<Expression> arguments, @Nullable Object dot, @Nullable Object piped) {
        Object receiver = operand(fields.receiver(), dot);
        List<String> names = fields.names();
        boolean fromDict = false;
        for (int i = 0; i < names.size() && receiver != null; i++) {
            // After parentheses, Go still points at the last thing that it evaluated inside them.
            current = fields.receiver() instanceof Pipeline ? current : fields;
            String name = names.get(i);
            boolean last = i == names.size() - 1;
            if (receiver == NIL_INTERFACE) {
                throw new GoError("nil pointer evaluating interface {}." + name);
            }
            GoType type = GoValues.typeOf(receiver);
            GoFunction method = type == GoType.DICT ? null : interpreter.functions.method(type, name);
            if (method != null) {
                receiver = call(method, receiver, fields, last ? arguments : List.of(), dot, last ? piped : NOT_PIPED);
                fromDict = false;
            } else {
                boolean hasArguments = last && (piped != NOT_PIPED || !arguments.isEmpty());
                Object member = member(receiver, name, hasArguments, fromDict ? GoType.ANY : type);
                fromDict = receiver instanceof Dict && type.element() == GoType.ANY;
                receiver = member;
            }
        }
        return receiver;
    }

    private Object member(Object receiver, String name, boolean hasArguments, GoType shownType) {
        if (receiver instanceof Dict dict) {
            if (hasArguments) {
                throw new GoError(name + " is not a method but has arguments");
            }
            if (interpreter.tracer != null) {
                interpreter.tracer.read(dict, name);
            }
            return requireNonNullElse(dict.getOrZero(name), NIL_INTERFACE);
        }
        Object field = receiver instanceof Struct struct ? struct.field(name) : null;
        if (field == null) {
            throw new GoError("can't evaluate field " + name + " in type " + shownType);
        } else if (hasArguments) {
            throw new GoError(name + " has arguments but cannot be invoked as function");
        }
        return field;
    }

    private @Nullable Object function(
            Expression.Identifier identifier,
            Expression whole,
            List<Expression> arguments,
            @Nullable Object dot,
            @Nullable Object piped) {
        current = identifier;
        GoFunction function = requireNonNull(interpreter.functions.function(identifier.name()));
        if (function.body() instanceof Builtins.ShortCircuit logic && !arguments.isEmpty()) {
            return shortCircuit(logic.stopsAt(), arguments, dot, piped);
        }
        return call(function, null, whole, arguments, dot, piped);
    }

    private @Nullable Object shortCircuit(
            boolean stopsAt, List<Expression> arguments, @Nullable Object dot, @Nullable Object piped) {
        Object value = null;
        for (int i = 0; i < arguments.size(); i++) {
            value = plain(operand(arguments.get(i), dot));
            if (GoValues.isTrue(value) == stopsAt) {
                return value;
            }
        }
        return piped == NOT_PIPED ? value : piped;
    }

    private @Nullable Object call(
            GoFunction function,
            @Nullable Object receiver,
            Expression whole,
            List<Expression> arguments,
            @Nullable Object dot,
            @Nullable Object piped) {
        Expression feeder = lastCommand;
        int first = receiver == null ? 0 : 1;
        int given = arguments.size() + (piped == NOT_PIPED ? 0 : 1);
        int wanted = function.params().size() - first;
        if (function.rest() == null ? given != wanted : given < wanted) {
            String counts = function.rest() == null
                    ? wanted + " got " + given
                    : "at least " + wanted + " got " + arguments.size();
            throw new GoError("wrong number of args for " + function.name() + ": want " + counts);
        }
        @Nullable Object[] values = new Object[first + given];
        Memory.tally((long) values.length * Memory.PER_ITEM);
        if (receiver != null) {
            values[0] = receiver;
        }
        interpreter.held.hold(values);
        interpreter.held.hold(piped);
        for (int i = 0; i < arguments.size(); i++) {
            values[first + i] = argument(function.param(first + i), arguments.get(i), dot);
        }
        if (piped != NOT_PIPED) {
            values[values.length - 1] = fit(function.param(values.length - 1), piped, feeder);
        }
        if (interpreter.tracer != null) {
            interpreter.tracer.passed(function.name(), values);
        }
        try {
            long textBytes = interpreter.held.calling(function.name(), values);
            Object result = interpreter.tracer == null
                    ? null
                    : interpreter.tracer.resultInPlaceOf(template.source(), whole.start(), function.name());
            result = result != null ? result : withinBudget(function.body().call(interpreter.host, values));
            interpreter.held.release();
            interpreter.held.release();
            interpreter.held.returned(result, textBytes);
            if (interpreter.tracer != null) {
                interpreter.tracer.called(template.source(), whole.start(), function.name(), result);
            }
            return result;
        } catch (ExecutionError e) {
            throw error(whole, "error calling " + function.name() + ":", e);
        } catch (GoError | LimitExceeded e) {
            Memory.need((double) COPIES_OF_A_MESSAGE
                    * String.valueOf(e.getMessage()).length());
            throw error(whole, "error calling " + function.name() + ": " + e.getMessage(), e);
        }
    }

    /** Catches growth by doubling. Functions that can grow faster check before they allocate. */
    private static @Nullable Object withinBudget(@Nullable Object result) {
        if (result instanceof String string) {
            Budget.checkLength(string.length());
        } else if (result instanceof Dict dict) {
            Budget.checkSize(dict.size());
        } else if (result instanceof Slice slice && slice.bytes() == null) {
            Budget.checkSize(slice.size());
        }
        return result;
    }

    private @Nullable Object argument(Param<?> param, Expression argument, @Nullable Object dot) {
        boolean isLiteral = argument instanceof Expression.Literal || argument instanceof Expression.Numeral;
        if (!isLiteral || param.type() == GoType.ANY) {
            return fit(param, operand(argument, dot), argument);
        }
        current = argument;
        return Literals.as(param, argument, template.source());
    }

    private @Nullable Object fit(Param<?> param, @Nullable Object value, Expression from) {
        GoType type = param.type();
        if (type == GoType.ANY) {
            return plain(value);
        } else if (value == null) {
            if (!param.acceptsNil()) {
                mistypedArgument = from;
                throw new GoError("invalid value; expected " + type);
            }
            return type.zero();
        } else if (value == NIL_INTERFACE || !param.accepts(value)) {
            GoType actual = value == NIL_INTERFACE ? GoType.ANY : GoValues.typeOf(value);
            mistypedArgument = from;
            throw new GoError("wrong type for value; expected " + type + "; got " + actual);
        }
        return value;
    }
}

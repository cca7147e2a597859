package dev.pintle.chart.internal.reach;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.reach.Heap.Cell;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Statement;
import dev.pintle.gotemplate.internal.syntax.Template;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Goes through one template for one dot, along all of its branches. */
final class Walk {
    private static final Possible NOTHING = Possible.of("");

    private final Heap heap;
    private final Effects effects;
    private final Effects.Calls calls;
    private final Ledger ledger;
    private final Map<Expression, Cell> made;
    private final Bindings variables = new Bindings();

    /** The variables at each {@code break} and {@code continue} of the open loops. */
    private final List<List<Possible>> jumps = new ArrayList<>();

    /** @param made the maps and lists of earlier walks with this dot, by the call that makes them */
    Walk(Heap heap, Effects effects, Effects.Calls calls, Ledger ledger, Map<Expression, Cell> made) {
        this.heap = heap;
        this.effects = effects;
        this.calls = calls;
        this.ledger = ledger;
        this.made = made;
    }

    /** Returns what the template may write. */
    Possible through(Template template, Possible dot) {
        variables.bind("$", dot, false);
        return block(template.body(), dot);
    }

    private Possible block(List<Statement> statements, Possible dot) {
        Possible written = NOTHING;
        for (Statement statement : statements) {
            ledger.step(1);
            written = Folding.joined(written, statement(statement, dot));
        }
        return written;
    }

    private Possible statement(Statement statement, Possible dot) {
        if (statement instanceof Statement.Text text) {
            return Possible.of(text.text());
        } else if (statement instanceof Statement.Action action) {
            Possible value = pipeline(action.pipeline(), dot);
            return !action.pipeline().variables().isEmpty() ? NOTHING : value.isPlain() ? value : heap.consume(value);
        } else if (statement instanceof Statement.Invoke invoke) {
            return calls.include(
                    Possible.of(invoke.name()), invoke.data() == null ? Possible.NIL : pipeline(invoke.data(), dot));
        }
        List<Possible> outer = variables.snapshot();
        Possible written = NOTHING;
        if (statement instanceof Statement.Branch branch) {
            written = branch(branch, dot);
        } else if (statement instanceof Statement.Range range) {
            written = range(range, dot);
        } else {
            jumps.add(outer);
        }
        variables.closeScope(outer.size());
        return written;
    }

    private Possible branch(Statement.Branch branch, Possible dot) {
        Possible value = pipeline(branch.test(), dot);
        heap.test(value);
        List<Possible> before = variables.snapshot();
        Possible written = block(branch.then(), branch.movesDot() ? value : dot);
        List<Possible> afterThen = variables.closeScope(before.size());
        variables.restore(before);
        written = written.or(block(branch.otherwise(), dot));
        variables.join(afterThen);
        return written;
    }

    private Possible range(Statement.Range range, Possible dot) {
        Possible over = pipeline(range.over(), dot);
        List<Possible> before = variables.snapshot();
        List<List<Possible>> ends = new ArrayList<>();
        Possible written = NOTHING;
        boolean isKnown = over.size() > 0
                && over.cells().stream().filter(cell -> !cell.parts.isEmpty()).count() == over.size();
        for (Cell cell : isKnown ? over.cells() : List.<Cell>of()) {
            variables.restore(before);
            written = written.or(unrolled(range, cell.parts));
            ends.add(variables.snapshot());
        }
        if (!isKnown) {
            written = untilSteady(range, over);
            ends.add(variables.snapshot());
            variables.restore(before);
            written = written.or(block(range.otherwise(), dot));
        }
        ends.forEach(variables::join);
        return written.equals(NOTHING) ? NOTHING : written.blurred();
    }

    /** Charts follow a dotted key by a loop over its parts, and only the last step's result is used. */
    private Possible unrolled(Statement.Range range, List<Possible> items) {
        Possible written = NOTHING;
        int outerJumps = jumps.size();
        for (Possible item : items) {
            written = written.or(iteration(range, Possible.UNKNOWN, item, outerJumps));
        }
        jumps.subList(outerJumps, jumps.size()).clear();
        return written;
    }

    /** The body runs until the variables outside it gain nothing more. */
    private Possible untilSteady(Statement.Range range, Possible over) {
        Possible items = heap.each(over).or(over.scalars().isEmpty() ? Possible.NIL : Possible.UNKNOWN);
        Possible keys = range.over().variables().size() > 1 ? heap.keys(over) : Possible.NIL;
        Possible written = NOTHING;
        int outerJumps = jumps.size();
        List<Possible> before;
        do {
            before = variables.snapshot();
            written = written.or(iteration(range, keys, items, outerJumps));
            variables.join(before);
        } while (!before.equals(variables.snapshot()));
        jumps.subList(outerJumps, jumps.size()).clear();
        return written;
    }

    private Possible iteration(Statement.Range range, Possible key, Possible item, int outerJumps) {
        int scope = variables.snapshot().size();
        List<String> names = range.over().variables();
        for (int i = 0; i < names.size(); i++) {
            variables.bind(
                    names.get(i),
                    i == names.size() - 1 ? item : key,
                    range.over().assigns());
        }
        Possible written = block(range.body(), item);
        variables.closeScope(scope);
        jumps.subList(outerJumps, jumps.size()).forEach(variables::join);
        return written;
    }

    private Possible pipeline(Expression.Pipeline pipeline, Possible dot) {
        Possible value = commands(pipeline, dot);
        pipeline.variables().forEach(name -> variables.bind(name, value, pipeline.assigns()));
        return value;
    }

    /** An assignment in parentheses may be skipped by {@code and} or {@code or}. */
    private Possible parenthesised(Expression.Pipeline pipeline, Possible dot) {
        List<Possible> before = pipeline.assigns() ? variables.snapshot() : List.of();
        Possible value = pipeline(pipeline, dot);
        variables.join(before);
        return value;
    }

    private Possible commands(Expression.Pipeline pipeline, Possible dot) {
        Possible value = null;
        for (Expression.Command command : RoundTrips.asCopies(pipeline.commands())) {
            List<Possible> arguments = new ArrayList<>();
            command.arguments().forEach(argument -> arguments.add(operand(argument, List.of(), dot)));
            if (value != null) {
                arguments.add(value);
            }
            value = operand(command.head(), arguments, dot);
        }
        return requireNonNull(value);
    }

    private Possible operand(Expression operand, List<Possible> arguments, Possible dot) {
        ledger.step(1);
        if (operand instanceof Expression.Fields fields) {
            return fields(fields, arguments, dot);
        } else if (operand instanceof Expression.Identifier function) {
            return effects.of(function.name(), arguments, () -> made.computeIfAbsent(operand, call -> new Cell(null)));
        } else if (operand instanceof Expression.Variable variable) {
            return variables.get(variable.name());
        } else if (operand instanceof Expression.Literal literal) {
            return Possible.of(literal.value());
        } else if (operand instanceof Expression.Numeral numeral) {
            return Possible.of(numeral.ideal());
        }
        return operand instanceof Expression.Pipeline pipeline ? parenthesised(pipeline, dot) : dot;
    }

    private Possible fields(Expression.Fields fields, List<Possible> arguments, Possible dot) {
        Possible value = operand(fields.receiver(), List.of(), dot);
        for (int i = 0; i < fields.names().size(); i++) {
            String name = fields.names().get(i);
            Possible result = effects.ofMethod(value, name, i == fields.names().size() - 1 ? arguments : List.of());
            value = result == null ? heap.get(value, name) : result;
        }
        return value;
    }

    /** What the variables of a walk may hold at one point, innermost last. */
    private static final class Bindings {
        private final List<String> names = new ArrayList<>();
        private final List<Possible> values = new ArrayList<>();

        Possible get(String name) {
            int index = names.lastIndexOf(name);
            return index < 0 ? Possible.NIL : values.get(index);
        }

        void bind(String name, Possible value, boolean assigns) {
            int index = assigns ? names.lastIndexOf(name) : -1;
            if (index < 0) {
                names.add(name);
                values.add(value);
            } else {
                values.set(index, value);
            }
        }

        List<Possible> snapshot() {
            return List.copyOf(values);
        }

        /** Drops the variables that were declared since there were so many, and returns the rest. */
        List<Possible> closeScope(int size) {
            names.subList(size, names.size()).clear();
            values.subList(size, values.size()).clear();
            return snapshot();
        }

        /** For another path from the same point. */
        void restore(List<Possible> snapshot) {
            Collections.copy(values, snapshot);
        }

        /** Where two paths meet. */
        void join(List<Possible> other) {
            for (int i = 0; i < Math.min(values.size(), other.size()); i++) {
                values.set(i, values.get(i).or(other.get(i)));
            }
        }
    }
}

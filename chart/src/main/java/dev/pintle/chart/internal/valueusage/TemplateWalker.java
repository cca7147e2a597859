package dev.pintle.chart.internal.valueusage;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.valueusage.SymbolicHeap.Cell;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Statement;
import dev.pintle.gotemplate.internal.syntax.Template;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Goes through one template for one dot, along all of its branches. */
final class TemplateWalker {
    private static final ValueSet NOTHING = ValueSet.of("");

    private final SymbolicHeap heap;
    private final FunctionEffects effects;
    private final FunctionEffects.Calls calls;
    private final KeyReads reads;
    private final Map<Expression, Cell> made;
    private final Bindings variables = new Bindings();

    /** The variables at each {@code break} and {@code continue} of the open loops. */
    private final List<List<ValueSet>> jumps = new ArrayList<>();

    /** @param made the maps and lists of earlier walks with this dot, by the call that makes them */
    TemplateWalker(
            SymbolicHeap heap,
            FunctionEffects effects,
            FunctionEffects.Calls calls,
            KeyReads reads,
            Map<Expression, Cell> made) {
        this.heap = heap;
        this.effects = effects;
        this.calls = calls;
        this.reads = reads;
        this.made = made;
    }

    /** Returns what the template may write. */
    ValueSet through(Template template, ValueSet dot) {
        variables.bind("$", dot, false);
        return block(template.body(), dot);
    }

    private ValueSet block(List<Statement> statements, ValueSet dot) {
        ValueSet written = NOTHING;
        for (Statement statement : statements) {
            reads.step(1);
            written = ConstantFolding.joined(written, statement(statement, dot));
        }
        return written;
    }

    private ValueSet statement(Statement statement, ValueSet dot) {
        if (statement instanceof Statement.Text text) {
            return ValueSet.of(text.text());
        } else if (statement instanceof Statement.Action action) {
            ValueSet value = pipeline(action.pipeline(), dot);
            return !action.pipeline().variables().isEmpty() ? NOTHING : value.isPlain() ? value : heap.consume(value);
        } else if (statement instanceof Statement.Invoke invoke) {
            return calls.include(
                    ValueSet.of(invoke.name()), invoke.data() == null ? ValueSet.NIL : pipeline(invoke.data(), dot));
        }
        List<ValueSet> outer = variables.snapshot();
        ValueSet written = NOTHING;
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

    private ValueSet branch(Statement.Branch branch, ValueSet dot) {
        ValueSet value = pipeline(branch.test(), dot);
        heap.test(value);
        List<ValueSet> before = variables.snapshot();
        ValueSet written = block(branch.then(), branch.movesDot() ? value : dot);
        List<ValueSet> afterThen = variables.closeScope(before.size());
        variables.restore(before);
        written = written.or(block(branch.otherwise(), dot));
        variables.join(afterThen);
        return written;
    }

    private ValueSet range(Statement.Range range, ValueSet dot) {
        ValueSet over = pipeline(range.over(), dot);
        List<ValueSet> before = variables.snapshot();
        List<List<ValueSet>> ends = new ArrayList<>();
        ValueSet written = NOTHING;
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

    /** Walks a loop item by item. Charts follow a dotted key by a loop over its parts, and use only the last result. */
    private ValueSet unrolled(Statement.Range range, List<ValueSet> items) {
        ValueSet written = NOTHING;
        int outerJumps = jumps.size();
        for (ValueSet item : items) {
            written = written.or(iteration(range, ValueSet.UNKNOWN, item, outerJumps));
        }
        jumps.subList(outerJumps, jumps.size()).clear();
        return written;
    }

    /** Walks a loop's body until the variables outside it gain nothing more. */
    private ValueSet untilSteady(Statement.Range range, ValueSet over) {
        ValueSet items = heap.each(over).or(over.scalars().isEmpty() ? ValueSet.NIL : ValueSet.UNKNOWN);
        ValueSet keys = range.over().variables().size() > 1 ? heap.keys(over) : ValueSet.NIL;
        ValueSet written = NOTHING;
        int outerJumps = jumps.size();
        List<ValueSet> before;
        do {
            before = variables.snapshot();
            written = written.or(iteration(range, keys, items, outerJumps));
            variables.join(before);
        } while (!before.equals(variables.snapshot()));
        jumps.subList(outerJumps, jumps.size()).clear();
        return written;
    }

    private ValueSet iteration(Statement.Range range, ValueSet key, ValueSet item, int outerJumps) {
        int scope = variables.snapshot().size();
        List<String> names = range.over().variables();
        for (int i = 0; i < names.size(); i++) {
            variables.bind(
                    names.get(i),
                    i == names.size() - 1 ? item : key,
                    range.over().assigns());
        }
        ValueSet written = block(range.body(), item);
        variables.closeScope(scope);
        jumps.subList(outerJumps, jumps.size()).forEach(variables::join);
        return written;
    }

    private ValueSet pipeline(Expression.Pipeline pipeline, ValueSet dot) {
        ValueSet value = commands(pipeline, dot);
        pipeline.variables().forEach(name -> variables.bind(name, value, pipeline.assigns()));
        return value;
    }

    /** An assignment in parentheses may be skipped by {@code and} or {@code or}. */
    private ValueSet parenthesised(Expression.Pipeline pipeline, ValueSet dot) {
        List<ValueSet> before = pipeline.assigns() ? variables.snapshot() : List.of();
        ValueSet value = pipeline(pipeline, dot);
        variables.join(before);
        return value;
    }

    private ValueSet commands(Expression.Pipeline pipeline, ValueSet dot) {
        ValueSet value = null;
        for (Expression.Command command : RoundTrips.asCopies(pipeline.commands())) {
            List<ValueSet> arguments = new ArrayList<>();
            command.arguments().forEach(argument -> arguments.add(operand(argument, List.of(), dot)));
            if (value != null) {
                arguments.add(value);
            }
            value = operand(command.head(), arguments, dot);
        }
        return requireNonNull(value);
    }

    private ValueSet operand(Expression operand, List<ValueSet> arguments, ValueSet dot) {
        reads.step(1);
        if (operand instanceof Expression.Fields fields) {
            return fields(fields, arguments, dot);
        } else if (operand instanceof Expression.Identifier function) {
            return effects.of(function.name(), arguments, () -> made.computeIfAbsent(operand, call -> new Cell(null)));
        } else if (operand instanceof Expression.Variable variable) {
            return variables.get(variable.name());
        } else if (operand instanceof Expression.Literal literal) {
            return ValueSet.of(literal.value());
        } else if (operand instanceof Expression.Numeral numeral) {
            return ValueSet.of(numeral.ideal());
        }
        return operand instanceof Expression.Pipeline pipeline ? parenthesised(pipeline, dot) : dot;
    }

    private ValueSet fields(Expression.Fields fields, List<ValueSet> arguments, ValueSet dot) {
        ValueSet value = operand(fields.receiver(), List.of(), dot);
        for (int i = 0; i < fields.names().size(); i++) {
            String name = fields.names().get(i);
            ValueSet result = effects.ofMethod(value, name, i == fields.names().size() - 1 ? arguments : List.of());
            value = result == null ? heap.get(value, name) : result;
        }
        return value;
    }

    /** What the variables of a walk may hold at one point, innermost last. */
    private static final class Bindings {
        private final List<String> names = new ArrayList<>();
        private final List<ValueSet> values = new ArrayList<>();

        ValueSet get(String name) {
            int index = names.lastIndexOf(name);
            return index < 0 ? ValueSet.NIL : values.get(index);
        }

        void bind(String name, ValueSet value, boolean assigns) {
            int index = assigns ? names.lastIndexOf(name) : -1;
            if (index < 0) {
                names.add(name);
                values.add(value);
            } else {
                values.set(index, value);
            }
        }

        List<ValueSet> snapshot() {
            return List.copyOf(values);
        }

        /** Drops the variables that were declared since there were so many, and returns the rest. */
        List<ValueSet> closeScope(int size) {
            names.subList(size, names.size()).clear();
            values.subList(size, values.size()).clear();
            return snapshot();
        }

        /** Goes back to a snapshot, to walk another branch from the same point. */
        void restore(List<ValueSet> snapshot) {
            Collections.copy(values, snapshot);
        }

        /** Adds what the variables may hold on another branch, where the two meet. */
        void join(List<ValueSet> other) {
            for (int i = 0; i < Math.min(values.size(), other.size()); i++) {
                values.set(i, values.get(i).or(other.get(i)));
            }
        }
    }
}

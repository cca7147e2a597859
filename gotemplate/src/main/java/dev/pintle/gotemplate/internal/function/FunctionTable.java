package dev.pintle.gotemplate.internal.function;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.value.GoType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The functions and methods that templates may call. Arity checks, conversion and Go's error wording follow from each
 * declaration. A table is filled once, and can then be shared between threads.
 */
public final class FunctionTable {
    /** A body of one argument. */
    @FunctionalInterface
    public interface Fn1<A extends @Nullable Object> {
        @Nullable
        Object apply(A a);
    }

    /** A body of two arguments. */
    @FunctionalInterface
    public interface Fn2<A extends @Nullable Object, B extends @Nullable Object> {
        @Nullable
        Object apply(A a, B b);
    }

    /** A body of three arguments. */
    @FunctionalInterface
    public interface Fn3<A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object> {
        @Nullable
        Object apply(A a, B b, C c);
    }

    /** A body of four arguments. */
    @FunctionalInterface
    public interface Fn4<
            A extends @Nullable Object,
            B extends @Nullable Object,
            C extends @Nullable Object,
            D extends @Nullable Object> {
        @Nullable
        Object apply(A a, B b, C c, D d);
    }

    /** The arguments of a function with too many to name in a lambda. */
    public static final class Arguments {
        private final @Nullable Object[] values;

        private Arguments(@Nullable Object[] values) {
            this.values = values;
        }

        public <T extends @Nullable Object> T get(int index, Param<T> param) {
            return param.unwrap(values[index]);
        }
    }

    private final Map<String, GoFunction> functions = new HashMap<>();
    private final Map<GoType, FunctionTable> methods = new ConcurrentHashMap<>();
    private final Map<GoType, Consumer<FunctionTable>> methodDeclarations = new HashMap<>();

    public @Nullable GoFunction function(String name) {
        return functions.get(name);
    }

    public boolean has(String name) {
        return functions.containsKey(name);
    }

    public SortedSet<String> names() {
        return new TreeSet<>(functions.keySet());
    }

    public @Nullable GoFunction method(GoType receiver, String name) {
        Consumer<FunctionTable> declarations = methodDeclarations.get(receiver);
        if (declarations == null || !Runes.isUpper(name.charAt(0))) {
            return null;
        }
        return methods.computeIfAbsent(receiver, type -> filledBy(declarations)).function(name);
    }

    /**
     * Gives a type its methods, each with the receiver as its first parameter. Most renders call none, so they are
     * declared on first use.
     */
    public void methodsOf(GoType receiver, Consumer<FunctionTable> declarations) {
        methodDeclarations.put(receiver, declarations);
    }

    private static FunctionTable filledBy(Consumer<FunctionTable> declarations) {
        FunctionTable table = new FunctionTable();
        declarations.accept(table);
        return table;
    }

    public void alias(String name, String original) {
        GoFunction function = requireNonNull(functions.get(original), original);
        add(name, function.params(), function.rest(), function.body());
    }

    public void constant(String name, Object value) {
        add(name, List.of(), null, (host, args) -> value);
    }

    public <A extends @Nullable Object> void pure(String name, Param<A> a, Fn1<A> body) {
        add(name, List.of(a), null, (host, args) -> body.apply(a.unwrap(args[0])));
    }

    public <A extends @Nullable Object, B extends @Nullable Object> void pure(
            String name, Param<A> a, Param<B> b, Fn2<A, B> body) {
        add(name, List.of(a, b), null, (host, args) -> body.apply(a.unwrap(args[0]), b.unwrap(args[1])));
    }

    public <A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object> void pure(
            String name, Param<A> a, Param<B> b, Param<C> c, Fn3<A, B, C> body) {
        add(
                name,
                List.of(a, b, c),
                null,
                (host, args) -> body.apply(a.unwrap(args[0]), b.unwrap(args[1]), c.unwrap(args[2])));
    }

    public <R extends @Nullable Object> void variadic(String name, Param<R> rest, Fn1<List<R>> body) {
        add(name, List.of(), rest, (host, args) -> body.apply(tail(args, 0, rest)));
    }

    public <A extends @Nullable Object, R extends @Nullable Object> void variadic(
            String name, Param<A> a, Param<R> rest, Fn2<A, List<R>> body) {
        add(name, List.of(a), rest, (host, args) -> body.apply(a.unwrap(args[0]), tail(args, 1, rest)));
    }

    public <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object> void variadic(
            String name, Param<A> a, Param<B> b, Param<R> rest, Fn3<A, B, List<R>> body) {
        add(
                name,
                List.of(a, b),
                rest,
                (host, args) -> body.apply(a.unwrap(args[0]), b.unwrap(args[1]), tail(args, 2, rest)));
    }

    /** Declares a function that needs one part of the host, which it receives first. */
    public <H> void using(Function<Host, H> part, String name, Fn1<H> body) {
        add(name, List.of(), null, (host, args) -> body.apply(part.apply(host)));
    }

    public <H, A extends @Nullable Object> void using(Function<Host, H> part, String name, Param<A> a, Fn2<H, A> body) {
        add(name, List.of(a), null, (host, args) -> body.apply(part.apply(host), a.unwrap(args[0])));
    }

    public <H, A extends @Nullable Object, B extends @Nullable Object> void using(
            Function<Host, H> part, String name, Param<A> a, Param<B> b, Fn3<H, A, B> body) {
        add(
                name,
                List.of(a, b),
                null,
                (host, args) -> body.apply(part.apply(host), a.unwrap(args[0]), b.unwrap(args[1])));
    }

    public <H, A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object> void using(
            Function<Host, H> part, String name, Param<A> a, Param<B> b, Param<C> c, Fn4<H, A, B, C> body) {
        add(
                name,
                List.of(a, b, c),
                null,
                (host, args) -> body.apply(part.apply(host), a.unwrap(args[0]), b.unwrap(args[1]), c.unwrap(args[2])));
    }

    /** Declares a function of four or more parameters. */
    public void wide(String name, List<Param<?>> params, Fn2<Host, Arguments> body) {
        add(name, params, null, (host, args) -> body.apply(host, new Arguments(args)));
    }

    public void add(String name, List<Param<?>> params, @Nullable Param<?> rest, GoFunction.Body body) {
        functions.put(name, new GoFunction(name, params, rest, body));
    }

    private static <R extends @Nullable Object> List<R> tail(@Nullable Object[] args, int from, Param<R> rest) {
        List<R> tail = new ArrayList<>(args.length - from);
        for (int i = from; i < args.length; i++) {
            tail.add(rest.unwrap(args[i]));
        }
        return tail;
    }
}

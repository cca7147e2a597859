package dev.pintle.chart.internal.advice;

import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.sprig.BaseCodecs;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Struct;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the calls that make the manifests differ from run to run. A result that is thrown away is no fault. */
public final class UnsteadyOutput implements Tracer {
    private static final String LOOKUP = "lookup";
    private static final Pattern UNSTEADY =
            Pattern.compile("rand[A-Z]\\w+|gen[A-Z]\\w+|uuidv4|shuffle|htpasswd|bcrypt|encryptAES|now|ago|" + LOOKUP);

    /** Moves every field of a time of day and the date, so that even a coarse format shows it. */
    private static final Duration LATER = Duration.parse("P1DT1H1M1S");

    private record Call(
            Position position, String function, @Nullable Object result) {
        boolean showsIn(String output) {
            return result instanceof String text
                    && (output.contains(text) || output.contains(BaseCodecs.encode64(text)));
        }
    }

    private final Map<String, Map<List<Object>, Call>> callsByFile = new TreeMap<>();
    private final Map<String, Boolean> isUnsteady = new HashMap<>();
    private String file = "";
    private int depth;

    private UnsteadyOutput() {}

    /** The renderer must render afresh, with the clock and tracer that it is given. */
    public static List<Advice> of(Clock clock, BiFunction<Clock, Tracer, Map<String, String>> renderer) {
        UnsteadyOutput trace = new UnsteadyOutput();
        Map<String, String> first = renderer.apply(clock, trace);
        if (trace.callsByFile.isEmpty()) {
            return List.of();
        }
        Map<String, String> second = renderer.apply(Clock.offset(clock, LATER), new Tracer() {});
        Set<Advice> found = new LinkedHashSet<>();
        trace.callsByFile.forEach((file, calls) -> {
            String output = first.getOrDefault(file, "");
            culprits(calls.values(), output, !output.equals(second.get(file))).forEach(call -> found.add(advice(call)));
        });
        return List.copyOf(found);
    }

    /** Where a result can be seen in the output, the other calls get the benefit of the doubt. */
    private static Stream<Call> culprits(Collection<Call> calls, String output, boolean differs) {
        boolean anyShows = calls.stream().anyMatch(call -> call.showsIn(output));
        return calls.stream()
                .filter(call -> call.function().equals(LOOKUP)
                        ? !output.isBlank()
                        : differs && (!anyShows || call.showsIn(output) || call.result() instanceof Struct));
    }

    private static Advice advice(Call call) {
        return new Advice(
                Advice.Kind.UNSTEADY_OUTPUT,
                call.function().equals(LOOKUP)
                        ? "lookup makes the output depend on the cluster, and finds nothing under template"
                        : call.function() + " makes the output differ from run to run, so each upgrade changes it",
                call.position());
    }

    @Override
    public void started(Template template) {
        file = depth++ == 0 ? template.name() : file;
    }

    @Override
    public void finished() {
        depth--;
    }

    @Override
    public void called(Source source, int offset, String function, @Nullable Object result) {
        if (isUnsteady.computeIfAbsent(function, name -> UNSTEADY.matcher(name).matches())
                && !file.endsWith("NOTES.txt")) {
            callsByFile
                    .computeIfAbsent(file, name -> new LinkedHashMap<>())
                    .computeIfAbsent(
                            List.of(source.name(), offset),
                            place -> new Call(
                                    source.name().contains("/") ? source.position(offset) : new Position(file, 1, 1),
                                    function,
                                    result));
        }
    }
}

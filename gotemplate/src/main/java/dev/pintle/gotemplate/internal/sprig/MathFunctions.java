package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.ANY;
import static dev.pintle.gotemplate.internal.function.Param.FLOAT;
import static dev.pintle.gotemplate.internal.function.Param.INT;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.text.Floats;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Integer arithmetic, which wraps; float arithmetic, which is decimal; and sequences. */
final class MathFunctions {
    private static final int DIVISION_DECIMALS = 16;

    private MathFunctions() {}

    static void register(FunctionTable table) {
        table.variadic("add", ANY, values -> integers(null, values, Long::sum));
        table.pure("add1", ANY, value -> Int.int64(Conversions.integer(value) + 1));
        table.pure("sub", ANY, ANY, (a, b) -> Int.int64(Conversions.integer(a) - Conversions.integer(b)));
        table.pure("div", ANY, ANY, (a, b) -> Int.int64(Conversions.integer(a) / divisor(b)));
        table.pure("mod", ANY, ANY, (a, b) -> Int.int64(Conversions.integer(a) % divisor(b)));
        table.variadic("mul", ANY, ANY, (first, rest) -> integers(first, rest, (a, b) -> a * b));
        table.variadic("max", ANY, ANY, (first, rest) -> integers(first, rest, Math::max));
        table.variadic("min", ANY, ANY, (first, rest) -> integers(first, rest, Math::min));
        table.alias("biggest", "max");

        table.variadic("addf", ANY, values -> decimals(null, values, BigDecimal::add));
        table.pure("add1f", ANY, value -> decimals(value, Collections.singletonList(1.0), BigDecimal::add));
        table.variadic("subf", ANY, ANY, (first, rest) -> decimals(first, rest, BigDecimal::subtract));
        table.variadic("mulf", ANY, ANY, (first, rest) -> decimals(first, rest, BigDecimal::multiply));
        table.variadic("divf", ANY, ANY, (first, rest) -> decimals(first, rest, MathFunctions::divide));
        table.variadic("maxf", ANY, ANY, (first, rest) -> reals(first, rest, Math::max));
        table.variadic("minf", ANY, ANY, (first, rest) -> reals(first, rest, Math::min));
        table.pure("floor", ANY, value -> Math.floor(Conversions.real(value)));
        table.pure("ceil", ANY, value -> Math.ceil(Conversions.real(value)));
        table.variadic(
                "round",
                ANY,
                INT,
                FLOAT,
                (value, places, threshold) -> round(value, places, threshold.isEmpty() ? 0.5 : threshold.get(0)));

        table.pure("until", INT, count -> steps(0, count, count < 0 ? -1 : 1));
        table.pure("untilStep", INT, INT, INT, MathFunctions::steps);
        table.variadic("seq", INT, MathFunctions::sequence);
    }

    private static Int integers(@Nullable Object first, List<@Nullable Object> rest, LongBinaryOperator operator) {
        long result = Conversions.integer(first);
        for (Object value : rest) {
            result = operator.applyAsLong(result, Conversions.integer(value));
        }
        return Int.int64(result);
    }

    private static long divisor(@Nullable Object value) {
        long divisor = Conversions.integer(value);
        if (divisor == 0) {
            throw new GoError("runtime error: integer divide by zero");
        }
        return divisor;
    }

    private static double reals(@Nullable Object first, List<@Nullable Object> rest, DoubleBinaryOperator operator) {
        return rest.stream().mapToDouble(Conversions::real).reduce(Conversions.real(first), operator);
    }

    private static double decimals(
            @Nullable Object first, List<@Nullable Object> rest, BinaryOperator<BigDecimal> operator) {
        return Double.parseDouble(rest.stream()
                .map(MathFunctions::decimal)
                .reduce(decimal(first), (a, b) -> {
                    Budget.checkpoint();
                    return operator.apply(a, b);
                })
                .toString());
    }

    private static BigDecimal decimal(@Nullable Object value) {
        double real = Conversions.real(value);
        if (!Double.isFinite(real)) {
            throw new GoError("Cannot create a Decimal from " + Floats.format(real));
        }
        return Floats.shortest(real);
    }

    private static BigDecimal divide(BigDecimal a, BigDecimal b) {
        if (b.signum() == 0) {
            throw new GoError("decimal division by 0");
        }
        return a.divide(b, DIVISION_DECIMALS, RoundingMode.HALF_UP);
    }

    /** {@code round}. A negative number's fraction is negative too, so it always rounds down. */
    private static double round(@Nullable Object value, long places, double threshold) {
        double scale = places < 0 ? 1 / Math.pow(10, -(double) places) : Math.pow(10, (double) places);
        double scaled = scale * Conversions.real(value);
        return (scaled % 1 >= threshold ? Math.ceil(scaled) : Math.floor(scaled)) / scale;
    }

    private static Slice steps(long start, long stop, long step) {
        List<Int> values = new ArrayList<>();
        int direction = Long.compare(stop, start);
        if (direction != 0 && direction == Long.signum(step)) {
            Budget.checkItems(((double) stop - (double) start) / (double) step);
            // The second test ends the loop where a step would wrap around.
            for (long i = start; Long.compare(stop, i) == direction && Long.compare(start, i) != direction; i += step) {
                Budget.checkpoint();
                values.add(Int.of(i));
            }
        }
        return Slice.of(GoType.INTS, values);
    }

    /** {@code seq}, as in the shell: {@code end}, {@code start end} or {@code start step end}, both ends included. */
    private static String sequence(List<Long> bounds) {
        if (bounds.isEmpty() || bounds.size() > 3) {
            return "";
        }
        long start = bounds.size() == 1 ? 1 : bounds.get(0);
        long end = bounds.get(bounds.size() - 1);
        long direction = end < start ? -1 : 1;
        StringBuilder out = new StringBuilder();
        for (Object number : steps(start, end + direction, bounds.size() == 3 ? bounds.get(1) : direction)
                .items()) {
            Budget.checkBytes(out.append(out.isEmpty() ? "" : " ")
                    .append(Fmt.value(number))
                    .length());
        }
        return out.toString();
    }
}

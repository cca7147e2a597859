package dev.pintle.chart.fuzz;

/** What Jazzer calls when {@code tools/fuzz} runs it. It finds these two methods by their names. */
public final class Fuzzer {
    private static FuzzTarget target = FuzzTarget.TEMPLATE;

    private Fuzzer() {}

    public static void fuzzerInitialize(String[] arguments) {
        target = FuzzTarget.named(arguments[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        target.accepts(input);
    }
}

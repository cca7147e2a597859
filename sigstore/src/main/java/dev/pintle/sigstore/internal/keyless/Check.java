package dev.pintle.sigstore.internal.keyless;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.net.internal.report.OperationFailure;

/** One step of a verification. Whatever goes wrong in it, even in a parser, is a refusal that names the step. */
final class Check {
    private static final int MOST_SHOWN = 300;

    private Check() {}

    interface Step {
        void run() throws Exception;
    }

    static void that(String failure, Step step) {
        get(failure, () -> {
            step.run();
            return true;
        });
    }

    static <T> T get(String failure, java.util.concurrent.Callable<T> step) {
        try {
            return step.call();
        } catch (Exception e) {
            throw new OperationFailure(
                    failure + ": " + shown(requireNonNullElse(e.getMessage(), "it is malformed")), e);
        }
    }

    static void require(boolean holds, String failure) {
        if (!holds) {
            throw new OperationFailure(failure);
        }
    }

    /** Text from a stranger, as one short line. */
    static String shown(String text) {
        String line = text.replaceAll("\\p{Cc}+", " ").strip();
        return line.length() > MOST_SHOWN ? line.substring(0, MOST_SHOWN) + "..." : line;
    }
}

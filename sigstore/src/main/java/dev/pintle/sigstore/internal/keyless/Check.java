package dev.pintle.sigstore.internal.keyless;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.sigstore.internal.format.UntrustedText;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;

/** One step of a verification. Whatever goes wrong in it, even in a parser, is a refusal that names the step. */
final class Check {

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

    static <T> T get(String failure, Callable<T> step) {
        try {
            return step.call();
        } catch (CancellationException e) {
            throw e;
        } catch (Exception e) {
            throw new OperationFailure(
                    failure + ": " + UntrustedText.printable(requireNonNullElse(e.getMessage(), "it is malformed")), e);
        }
    }

    static void require(boolean holds, String failure) {
        if (!holds) {
            throw new OperationFailure(failure);
        }
    }
}

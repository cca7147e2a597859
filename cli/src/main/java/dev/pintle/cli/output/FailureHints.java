package dev.pintle.cli.output;

import dev.pintle.chart.ChartException;
import dev.pintle.cli.core.CommandException;
import dev.pintle.release.ReleaseEvent;
import dev.pintle.release.ReleaseException;
import dev.pintle.release.Remedy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Ends the error of an install, upgrade or rollback with the flags that get past it. */
public final class FailureHints implements Consumer<ReleaseEvent> {
    private final boolean isInstall;
    private boolean defaultsAreHidden;

    private FailureHints(boolean isInstall) {
        this.isInstall = isInstall;
    }

    public static FailureHints ofInstall() {
        return new FailureHints(true);
    }

    /** For an upgrade or a rollback. */
    public static FailureHints ofChange() {
        return new FailureHints(false);
    }

    @Override
    public void accept(ReleaseEvent event) {
        defaultsAreHidden |= event instanceof ReleaseEvent.DefaultsHidden;
    }

    public RuntimeException addTo(RuntimeException failure) {
        List<String> hints = new ArrayList<>();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ReleaseException refusal) {
                hints.addAll(hintsFor(refusal));
            }
            if (defaultsAreHidden && mayComeFromValues(cause)) {
                hints.add("the new defaults that --reuse-values hides may be the cause."
                        + " --reset-then-reuse-values keeps your values, and takes those defaults too");
            }
        }
        String lines = hints.stream().distinct().map(hint -> "\nhint: " + hint).collect(Collectors.joining());
        return Failures.describe(failure)
                .filter(message -> !hints.isEmpty())
                .<RuntimeException>map(message -> new CommandException(message + lines, failure))
                .orElse(failure);
    }

    private static boolean mayComeFromValues(Throwable failure) {
        return failure instanceof ChartException
                || (failure instanceof ReleaseException refusal
                        && refusal.remedies().isEmpty()
                        && (refusal.reason() == ReleaseException.Reason.ROLLOUT_FAILED
                                || !refusal.explanations().isEmpty()));
    }

    /** A hint for each remedy. An install that has failed half-way has taken its name, and so needs {@code --replace}. */
    private List<String> hintsFor(ReleaseException failure) {
        String flags = isInstall && failure.reason() == ReleaseException.Reason.ROLLOUT_FAILED
                ? "run it again with --replace "
                : "run it again with ";
        return failure.remedies().stream().map(remedy -> hintFor(remedy, flags)).toList();
    }

    /** The words lead up to the flag, as in {@code run it again with}. */
    public static String hintFor(Remedy remedy, String flags) {
        return switch (remedy) {
            case FORCE_CONFLICTS ->
                "somebody else has set those fields. To overwrite them, " + flags + "--force-conflicts";
            case TAKE_OWNERSHIP -> "to make that object this release's, " + flags + "--take-ownership";
            case APPLY_CLIENT_SIDE ->
                "only a client-side patch allows this. For that, " + flags + "--server-side=false";
            case APPLY_SERVER_SIDE ->
                "a client-side patch meets no conflicts. Leave out --force-conflicts, or give --server-side=true";
            case CREATE_NAMESPACE -> "to create it, " + flags + "--create-namespace";
            case RECREATE_IMMUTABLE ->
                "to delete and recreate what cannot change in place, " + flags + "--recreate-immutable";
        };
    }
}

package dev.pintle.release.internal.preflight;

import dev.pintle.release.internal.api.QuotedValues;
import dev.pintle.release.internal.objects.RejectedObjects;
import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words what a preflight has rejected or doubts. */
public record RejectionText(PreflightReport report) {
    private static final int MOST_PROBLEMS_NAMED = 5;

    /** A line for each object that is rejected. */
    public List<String> lines() {

        return report.rejected().stream()
                .map(checked -> checked + ": " + problemsOf(checked))
                .toList();
    }

    /**
     * The words that the real write would have ended in, and then the fields.
     *
     * @param consequence what the refusal has spared the user
     */
    public OperationFailure failure(String consequence) {
        StringJoiner serversWords = new StringJoiner(" && ");
        List<RejectedObjects.Rejection> rejections = new ArrayList<>();
        for (CheckedObject checked : report.rejected()) {
            Verdict.Rejected rejected = (Verdict.Rejected) checked.verdict();
            serversWords.add(
                    QuotedValues.cutFrom(rejected.failure(), checked.target().type()));
            rejections.add(new RejectedObjects.Rejection(
                    checked.target().body(),
                    rejected.problems().stream()
                            .map(Problem::locator)
                            .filter(field -> !field.isEmpty())
                            .toList(),
                    rejected.isRecreatable()
                            ? new ReleaseFailure(ReleaseFailure.Kind.NEEDS_RECREATION, "", rejected.failure())
                            : rejected.failure()));
        }
        String message = serversWords
                + "\nA dry run has shown that the server would reject this, so " + consequence + ":\n  "
                + String.join("\n  ", lines());
        return new ReleaseFailure(ReleaseFailure.Kind.REJECTED, message, new RejectedObjects(message, rejections));
    }

    /** A warning of the dry runs that the server has refused for a cause that may pass. */
    public Optional<String> doubts() {
        List<String> refusals = report.objects().stream()
                .flatMap(checked -> checked.verdict() instanceof Verdict.Unchecked unchecked && unchecked.wasRefused()
                        ? Stream.of(checked + ": " + unchecked.reason())
                        : Stream.empty())
                .toList();
        return refusals.stream()
                .findFirst()
                .map(first -> "the server refused the dry run of "
                        + (refusals.size() == 1 ? "" : refusals.size() + " objects, among them ")
                        + first + ". The real run may fail there too");
    }

    private static String problemsOf(CheckedObject checked) {
        List<Problem> problems = ((Verdict.Rejected) checked.verdict()).problems();
        int more = problems.size() - MOST_PROBLEMS_NAMED;
        return problems.stream()
                        .limit(MOST_PROBLEMS_NAMED)
                        .map(Problem::toString)
                        .collect(Collectors.joining("; "))
                + (more > 0 ? "; and " + more + " more" : "");
    }
}

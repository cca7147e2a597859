package dev.pintle.testing.internal.run;

import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.testing.internal.check.Check;
import dev.pintle.testing.internal.check.FailedTemplate;
import dev.pintle.testing.internal.check.Mismatch;
import dev.pintle.testing.internal.check.RenderedDocument;
import dev.pintle.testing.internal.snapshot.TestSnapshots;
import dev.pintle.testing.internal.suite.Assertion;
import dev.pintle.testing.internal.suite.DocumentSelection;
import dev.pintle.testing.internal.suite.Suite;
import dev.pintle.testing.internal.suite.TestCase;
import dev.pintle.testing.internal.yaml.Fields;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Holds the assertions of one test against its output. Not thread-safe. */
public final class AssertionJudge {
    /**
     * A mismatch, in the template where it was found.
     *
     * @param template empty if it is about none
     * @param source what wrote the actual value, or what failed
     */
    public record Fault(String template, Mismatch mismatch, Optional<Diagnosis> source) {}

    private final Suite suite;
    private final TestOutput output;
    private final TestSnapshots snapshots;
    private final SortedMap<String, List<RenderedDocument>> documents = new TreeMap<>();

    /**
     * Parses the output.
     *
     * @throws Failure if that is not YAML, or if the render has failed and no assertion is about that
     */
    public AssertionJudge(Suite suite, TestCase test, TestOutput output, TestSnapshots snapshots) {
        this.suite = suite;
        this.output = output;
        this.snapshots = snapshots;
        if (output instanceof TestOutput.Rendered rendered) {
            rendered.files().forEach(this::parse);
        } else if (test.assertions().stream()
                .noneMatch(assertion -> assertion.check() instanceof FailedTemplate check
                        && check.allowsFailure(assertion.isNegated()))) {
            throw ((TestOutput.Failed) output).failure();
        }
    }

    private void parse(String template, String text) {
        try {
            List<RenderedDocument> parsed = RenderedDocument.allIn(template, text);
            if (parsed != null) {
                documents.put(template, parsed);
            }
        } catch (Failure e) {
            Position inOutput = e.position();
            Failure failure = new Failure("YAML parse error on " + template + ": " + e.getMessage(), null, e);
            throw inOutput == null
                    ? failure
                    : writerOf(template, inOutput.line())
                            .map(failure::explainedBy)
                            .orElse(failure);
        }
    }

    /** What the Secrets in the output hold. */
    public List<String> contentsOfSecrets() {
        return documents.values().stream()
                .flatMap(List::stream)
                .flatMap(RenderedDocument::secretContents)
                .toList();
    }

    /** Empty if the assertion holds. */
    public List<Fault> judge(Assertion assertion) {
        try {
            return output instanceof TestOutput.Failed failed
                    ? judgeFailure(assertion, failed)
                    : judgeDocuments(assertion);
        } catch (GoError e) {
            return List.of(error("", String.valueOf(e.getMessage())));
        }
    }

    private List<Fault> judgeFailure(Assertion assertion, TestOutput.Failed failed) {
        Optional<Diagnosis> source = Optional.ofNullable(failed.failure().diagnosis());
        if (!(assertion.check() instanceof FailedTemplate check)) {
            return List.of(new Fault(
                    failed.template(),
                    Mismatch.error("Invalid rendering: " + failed.spellings().get(0)),
                    source));
        }
        Stream<Fault> ofOthers = namedTemplates(assertion).orElse(List.of()).stream()
                .filter(template ->
                        !assertion.isNegated() && !failed.template().isEmpty() && !template.equals(failed.template()))
                .map(template -> new Fault(
                        template,
                        Mismatch.error("No failed document: the template that failed is " + failed.template()),
                        source));
        return Stream.concat(
                        check.apply(failed.spellings(), assertion.isNegated()).stream()
                                .map(mismatch -> new Fault(failed.template(), mismatch, source)),
                        ofOthers)
                .toList();
    }

    private List<Fault> judgeDocuments(Assertion assertion) {
        boolean isMerged = documents.keySet().equals(Set.of(PostRenderPrograms.MERGED));
        SortedMap<String, List<RenderedDocument>> targets = new TreeMap<>();
        for (String template :
                namedTemplates(assertion).filter(names -> !isMerged).orElse(List.copyOf(documents.keySet()))) {
            if (!documents.containsKey(template)) {
                return List.of(error(
                        template,
                        "template " + Quoting.quote(template) + " not exists or not selected in test suite"
                                + Fields.didYouMean(template, documents.keySet())));
            }
            targets.put(template, documents.get(template));
        }
        SortedMap<String, List<RenderedDocument>> selected =
                assertion.selection().from(targets);
        if (selected.isEmpty()) {
            return assertion.selection() instanceof DocumentSelection.ByValue by && by.mayFindNothing()
                    ? List.of()
                    : faultsIn("", List.of(), assertion);
        }
        return selected.entrySet().stream()
                .flatMap(template -> faultsIn(template.getKey(), template.getValue(), assertion).stream())
                .toList();
    }

    private Optional<List<String>> namedTemplates(Assertion assertion) {
        return assertion.templates().isEmpty() ? suite.templates().exactNames() : Optional.of(assertion.templates());
    }

    private List<Fault> faultsIn(String template, List<RenderedDocument> selected, Assertion assertion) {
        Check.Subject subject = new Check.Subject(documents.getOrDefault(template, List.of()), selected, snapshots);
        return assertion.check().apply(subject, assertion.isNegated()).stream()
                .map(mismatch -> new Fault(
                        template,
                        mismatch,
                        Optional.ofNullable(mismatch.culprit())
                                .flatMap(culprit ->
                                        writerOf(template, culprit.document().lineOf(culprit.match())))))
                .toList();
    }

    private Optional<Diagnosis> writerOf(String template, int line) {
        return output instanceof TestOutput.Rendered rendered && rendered.lines() != null
                ? rendered.lines().of(template, line)
                : Optional.empty();
    }

    private static Fault error(String template, String problem) {
        return new Fault(template, Mismatch.error(problem), Optional.empty());
    }
}

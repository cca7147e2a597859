package dev.pintle.testing.internal.suite;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.testing.internal.check.AssertionType;
import dev.pintle.testing.internal.yaml.Fields;
import dev.pintle.testing.internal.yaml.YamlDocument;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the suites of one file. Call it inside {@link Budget#run}.
 *
 * @param file as it is shown
 * @param chartPath the chart that the suites belong to, such as {@code shop/charts/redis}
 * @param givenFiles the values files that every test gets
 * @param isStrict whether an unknown field is an error
 */
public record SuiteReader(Path file, String chartPath, List<Path> givenFiles, boolean isStrict) {
    /** The release of helm-unittest whose format this is, for {@code skip.minimumVersion}. */
    private static final Version FORMAT = Version.parse("1.1.0");

    private static final Set<String> BESIDE_THE_TYPE = Set.of("not", "template", "documentIndex", "documentSelector");
    private static final Pattern ODD_BACKSLASHES = Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*+\\\\");

    /**
     * Reads suites as a person wrote them.
     *
     * @throws Failure if one is malformed
     */
    public List<Suite> read(String text) {
        return documents(text, UnaryOperator.identity())
                .map(fields -> suite(fields, ""))
                .toList();
    }

    /** Reads suites that a template rendered. Each needs a name, and has a snapshot file of its own. */
    public List<Suite> readRendered(String text, UnaryOperator<Position> toTemplate) {
        List<Suite> suites = new ArrayList<>();
        documents(text, toTemplate).forEach(fields -> {
            if (!fields.has("suite")) {
                throw new Failure("helm chart based test suites must include `suite` field", fields.position());
            }
            suites.add(suite(fields, String.valueOf(suites.size())));
        });
        if (suites.isEmpty()) {
            throw new Failure(
                    "test suite template (" + GoString.of(file.toString()) + ") file did not render a manifest");
        }
        return suites;
    }

    private Stream<Fields> documents(String text, UnaryOperator<Position> toSource) {
        return YamlDocument.split(text).stream()
                .map(part -> parse(part, toSource))
                .filter(document -> !YamlDocument.isNull(document.root()))
                .map(document -> Fields.of(document, "a suite"));
    }

    /** Patterns are often written in double quotes with single backslashes. helm-unittest then reads the suite again, with each doubled. */
    private YamlDocument parse(YamlDocument.Part part, UnaryOperator<Position> toSource) {
        String name = GoString.of(file.toString());
        try {
            return new YamlDocument(part, name, toSource);
        } catch (Failure e) {
            if (!e.getMessage().endsWith("unknown escape character")) {
                throw e;
            }
            return new YamlDocument(
                    new YamlDocument.Part(
                            ODD_BACKSLASHES.matcher(part.text()).replaceAll("$0\\\\"), part.linesBefore()),
                    name,
                    toSource);
        }
    }

    private Suite suite(Fields fields, String defaultSnapshotId) {
        TestSetup setup = TestSetup.read(fields, file);
        String skipReason = skipReason(fields.map("skip"));
        Suite suite = new Suite(
                fields.text("suite"),
                file,
                chartPath,
                snapshotFile(TestSetup.or(fields.text("snapshotId"), defaultSnapshotId), fields),
                new TemplateSelection(chartPath, fields.texts("templates"), fields.texts("excludeTemplates")),
                fields.isOn("includeCrds"),
                fields.maps("tests").stream()
                        .map(test -> test(test, setup, skipReason))
                        .toList());
        if (isStrict) {
            fields.refuseUnknown();
        }
        if (suite.tests().isEmpty()) {
            throw new Failure("no tests found", fields.position());
        }
        return suite;
    }

    private Path snapshotFile(String id, Fields suite) {
        if (id.matches("(?s).*[/\\\\\0].*")) {
            throw new Failure(
                    "snapshotId becomes part of a file's name, so it may have no slash",
                    suite.positionOf("snapshotId"));
        }
        return file.resolveSibling("__snapshot__")
                .resolve(file.getFileName() + (id.isEmpty() ? "" : "_" + GoString.text(id)) + ".snap");
    }

    private static String skipReason(Fields skip) {
        String minimum = skip.text("minimumVersion");
        Version version = minimum.isEmpty() ? FORMAT : Version.parseOrNull(minimum);
        if (version == null) {
            throw new Failure("minimumVersion is not a version", skip.positionOf("minimumVersion"));
        }
        return TestSetup.or(
                skip.text("reason"),
                version.compare(FORMAT) > 0
                        ? "it needs helm-unittest " + minimum + ", and Pintle has the features of " + FORMAT
                        : "");
    }

    private TestCase test(Fields test, TestSetup suiteSetup, String suiteSkipReason) {
        List<String> several = test.texts("templates");
        List<String> templates =
                !test.text("template").isEmpty() && several.isEmpty() ? List.of(test.text("template")) : several;
        OptionalInt index = test.integer("documentIndex");
        Optional<DocumentSelection> selector = selector(test.map("documentSelector"), true);
        List<Assertion> assertions = new ArrayList<>();
        for (Fields assertion : test.maps("asserts")) {
            assertions.add(assertion(assertions.size(), assertion, templates, index, selector));
        }
        if (assertions.isEmpty()) {
            throw new Failure("no asserts found", test.position());
        }
        return new TestCase(
                test.text("it"),
                test.position(),
                TestSetup.or(test.map("skip").text("reason"), suiteSkipReason),
                TestSetup.read(test, file).over(suiteSetup, givenFiles),
                assertions);
    }

    /** A selector beats an index. The assertion's selector beats the test's, but the test's index beats the assertion's. */
    private Assertion assertion(
            int number,
            Fields fields,
            List<String> testTemplates,
            OptionalInt testIndex,
            Optional<DocumentSelection> testSelector) {
        AssertionType type = typeOf(fields);
        int index = testIndex.orElse(fields.integer("documentIndex").orElse(-1));
        DocumentSelection selection = selector(fields.map("documentSelector"), false)
                .or(() -> testSelector)
                .orElse(index == -1 ? new DocumentSelection.All() : new DocumentSelection.ByIndex(index));
        String template = fields.text("template");
        return new Assertion(
                number,
                type.name(),
                fields.isOn("not"),
                fields.isOn("not") != type.isNegated(),
                fields.positionOf(type.name()),
                type.read(fields.map(type.name())),
                TemplateSelection.fullNames(chartPath, template.isEmpty() ? testTemplates : List.of(template)),
                selection);
    }

    private static AssertionType typeOf(Fields assertion) {
        List<AssertionType> types = assertion.keys().stream()
                .flatMap(key -> AssertionType.named(key).stream())
                .toList();
        if (types.size() > 1) {
            throw new Failure(
                    "an assertion has the two types `" + types.get(0).name() + "` and `"
                            + types.get(1).name() + "`; each needs a dash of its own",
                    assertion.positionOf(types.get(1).name()));
        }
        return types.stream()
                .findFirst()
                .orElseThrow(() -> assertion.keys().stream()
                        .filter(key -> !BESIDE_THE_TYPE.contains(key))
                        .findFirst()
                        .map(key -> new Failure(
                                "Assertion type `" + key + "` is invalid"
                                        + Fields.didYouMean(key, AssertionType.names()),
                                assertion.positionOf(key)))
                        .orElseGet(() -> new Failure("no assertion type defined", assertion.position())));
    }

    private static Optional<DocumentSelection> selector(Fields selector, boolean isOfTest) {
        boolean skipsEmpty = selector.isOn("skipEmptyTemplates");
        DocumentSelection selection = new DocumentSelection.ByValue(
                selector.text("path"),
                selector.value("value"),
                selector.isOn("matchMany"),
                skipsEmpty,
                skipsEmpty && isOfTest);
        if (!isOfTest && !selector.has("path") && !selector.keys().isEmpty()) {
            throw new Failure("empty 'documentSelector.path' not supported", selector.position());
        }
        return selector.text("path").isEmpty() ? Optional.empty() : Optional.of(selection);
    }
}

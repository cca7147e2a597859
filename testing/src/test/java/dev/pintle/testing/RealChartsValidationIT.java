package dev.pintle.testing;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Finding;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.Values;
import dev.pintle.chart.ValuesCheck;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.cluster.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Holds validate to a real server's strict dry run on public charts. {@code -Dpintle.corpus} names the folder with cases.tsv. */
@EnabledIfSystemProperty(named = "pintle.corpus", matches = ".+")
class RealChartsValidationIT {
    private static final int FAULTS = 200;

    /** A rendered object, with the CRD of its kind if its chart has one. */
    private record Rendered(JsonValue object, String text, Optional<JsonValue> crd) {}

    @AutoClose
    private final Cluster cluster = Cluster.start();

    @AutoClose
    private final Workspace work = new Workspace();

    private final StrictServer server = new StrictServer(cluster.api());
    private final Map<Rendered, StrictServer.Verdict> verdicts = new LinkedHashMap<>();
    private final Map<String, Integer> counts = new TreeMap<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> falseFindings = new ArrayList<>();

    @Test
    void agreesWithTheServer() throws IOException {
        Path corpus = Path.of(System.getProperty("pintle.corpus"));
        List<String> rows = Files.readAllLines(corpus.resolve("cases.tsv"));
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split("\t", -1);
            if (!cells[3].equals("error")) {
                Values values = cells[2].isEmpty()
                        ? Values.empty()
                        : Values.builder().file(corpus.resolve(cells[2])).build();
                compare(cells[0], Chart.load(corpus.resolve(cells[1])), values);
            }
        }
        int found = seedFaults();
        counts.forEach((what, count) -> notes.add(count + " " + what));
        notes.addAll(falseFindings);
        Files.write(Path.of("target", "validate-agreement.txt"), notes);
        assertThat(falseFindings).isEmpty();
        assertThat(found).isGreaterThanOrEqualTo(FAULTS * 95 / 100);
    }

    private void compare(String name, Chart chart, Values values) {
        count("cases");
        Validation validation =
                validator().releaseName("rel").values(values).build().validate(chart);
        Rendering rendering = chart.render(RenderRequest.builder()
                .releaseName("rel")
                .namespace("ns")
                .kubeVersion(Validator.schemaVersion())
                .values(values)
                .build());
        List<Violation> unmatched = new ArrayList<>(validation.violations());
        for (Rendered rendered : objectsOf(rendering)) {
            JsonValue object = rendered.object();
            List<Violation> own = validation.violations().stream()
                    .filter(violation -> violation.kind().equals(object.text("kind"))
                            && violation.name().equals(object.text("metadata", "name")))
                    .toList();
            StrictServer.Verdict verdict =
                    verdicts.computeIfAbsent(rendered, key -> server.dryRun(object, key.text(), key.crd()));
            boolean isGone =
                    verdict.status() == 404 && own.stream().anyMatch(each -> each.rule() == Violation.Rule.REMOVED_API);
            count("objects");
            if (verdict.isInvalid() || isGone) {
                // The server must name each field too, unless it lacks the whole API.
                unmatched.removeIf(each -> own.contains(each)
                        && (isGone || verdict.message().contains(each.field().replaceFirst(".*\\.", ""))));
                count(own.isEmpty() ? "objects that only the server refuses" : "objects that both report");
                notes.add(name + ": " + (own.isEmpty() ? "only the server: " + verdict.message() : own));
            } else {
                count("objects that the server answers with " + (verdict.status() == 0 ? "a pass" : verdict.status()));
            }
        }
        for (Violation violation : unmatched) {
            // A dry run sees one object at a time.
            boolean isFalse = violation.severity() == Finding.Severity.ERROR
                    && violation.rule() != Violation.Rule.DUPLICATE_OBJECT;
            count(violation.rule().label() + " findings that the server does not share");
            (isFalse ? falseFindings : notes).add(name + ": " + violation);
        }
    }

    private static List<Rendered> objectsOf(Rendering rendering) {
        List<String> texts = new ArrayList<>();
        rendering.crds().forEach(file -> texts.addAll(List.of(file.text().split("(?m)^---.*\n", -1))));
        Stream.concat(rendering.manifests().stream(), rendering.hooks().stream())
                .forEach(manifest -> texts.add(manifest.text()));
        Map<String, JsonValue> objects = new LinkedHashMap<>();
        for (String text : texts) {
            JsonValue object = new JsonValue(JavaValues.toJava(Yaml.readTyped(GoString.of(text), null)));
            if (object.text("kind").endsWith("List") && object.fields().containsKey("items")) {
                object.items("items").forEach(item -> objects.put(Json.write(item), item));
            } else if (object.isPresent()) {
                objects.put(text, object);
            }
        }
        return objects.entrySet().stream()
                .map(entry -> new Rendered(entry.getValue(), entry.getKey(), crdOf(entry.getValue(), objects.values())))
                .toList();
    }

    private static Optional<JsonValue> crdOf(JsonValue object, Collection<JsonValue> all) {
        return all.stream()
                .filter(crd -> crd.text("apiVersion").equals("apiextensions.k8s.io/v1")
                        && crd.text("spec", "names", "kind").equals(object.text("kind"))
                        && object.text("apiVersion").startsWith(crd.text("spec", "group") + "/"))
                .findFirst();
    }

    /** Changes objects that the server passed, until it has refused enough of them. Returns how many of those were found. */
    private int seedFaults() {
        List<Rendered> valid = verdicts.keySet().stream()
                .filter(rendered -> requireNonNull(verdicts.get(rendered)).status() == 0)
                .toList();
        work.write("seeded/Chart.yaml", "{apiVersion: v2, name: seeded, version: 1.0.0}");
        work.write("seeded/templates/object.yaml", "{{ .Files.Get \"object.json\" }}");
        Random random = new Random(Long.getLong("pintle.seed", 1));
        int found = 0;
        for (int refused = 0; refused < FAULTS; ) {
            Rendered original = valid.get(random.nextInt(valid.size()));
            SeededFault fault = SeededFault.in(original.object(), random);
            work.write("seeded/object.json", Json.write(fault.object()));
            work.write("seeded/crds/crd.json", original.crd().map(Json::write).orElse(""));
            Validation validation = validator().build().validate(work.path("seeded"));
            StrictServer.Verdict verdict = server.dryRun(fault.object(), Json.write(fault.object()), original.crd());
            String name = original.object().text("kind") + fault.description();
            if (verdict.isInvalid()) {
                refused++;
                found += validation.passed() ? 0 : 1;
                count(validation.passed() ? "seeded faults missed" : "seeded faults found");
                notes.addAll(validation.passed() ? List.of("missed " + name + ": " + verdict.message()) : List.of());
            } else if (verdict.status() == 0) {
                count("seeded changes that the server passes");
                validation.violations().stream()
                        .filter(violation -> violation.severity() == Finding.Severity.ERROR)
                        .forEach(violation -> falseFindings.add(name + ": " + violation));
            }
        }
        return found;
    }

    private static Validator.Builder validator() {
        return Validator.builder()
                .namespace("ns")
                .kubeVersion(Validator.schemaVersion())
                .rendering(request -> request.checkValues(ValuesCheck.OFF));
    }

    private void count(String what) {
        counts.merge(what, 1, Integer::sum);
    }
}

package dev.pintle.testing.internal.validate;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.Rendering;
import dev.pintle.chart.internal.manifest.Document;
import dev.pintle.chart.internal.masking.RenderSecrets;
import dev.pintle.chart.internal.masking.SecretValues;
import dev.pintle.chart.internal.sourcemap.FieldPlace;
import dev.pintle.chart.internal.sourcemap.FieldSources;
import dev.pintle.chart.internal.sourcemap.RenderingAccess;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.yaml.read.YamlToken;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks every object of one rendering, and finds where each fault is written. Use it once, inside {@link Budget#run}. */
public final class RenderingCheck {
    /** An object, in Java strings with secrets masked. */
    public record Subject(String apiVersion, String kind, String name) {}

    /**
     * A fault and its place. The field and the message are Java strings with secrets masked.
     *
     * @param template where a template or a file of {@code crds/} has it; line 0 if only the file is known
     * @param value where the values have it, if the template only copied it
     */
    public record Located(
            Fault.Kind kind,
            Subject subject,
            String field,
            String message,
            Position template,
            @Nullable Position value) {}

    /** The number of objects includes those that have no schema. */
    public record Result(List<Located> faults, List<Subject> unchecked, int objects) {}

    private record Found(KubeObject object, Fault fault) {}

    private final RenderingAccess rendering;
    private final RenderSecrets secrets;
    private final List<Found> found = new ArrayList<>();
    private final List<Located> located = new ArrayList<>();

    public RenderingCheck(Rendering rendering) {
        this.rendering = RenderingAccess.of(rendering);
        this.secrets = this.rendering.secrets();
    }

    /** The chart's own CRDs win over the given ones. */
    public Result run(Target target, Crds given) {
        List<KubeObject> objects = objects();
        Crds crds = given.copy();
        objects.forEach(object -> crds.add(object.fields()));
        ObjectCheck check = new ObjectCheck(target, crds);
        List<Subject> unchecked = new ArrayList<>();
        Map<List<String>, KubeObject> firsts = new HashMap<>();
        for (KubeObject object : objects) {
            Place top = Place.topOf(
                    object.kind().isEmpty() ? "object" : object.kind(), fault -> found.add(new Found(object, fault)));
            if (!check.check(object, top)) {
                unchecked.add(subjectOf(object));
            }
            DuplicateKeys.check(object, top);
            requireOnce(object, check.namespaceOf(object), firsts);
        }
        locateAll();
        return new Result(List.copyOf(located), List.copyOf(unchecked), objects.size());
    }

    private List<KubeObject> objects() {
        List<ParsedDocument> documents = new ArrayList<>();
        for (Document file : rendering.documents().crds()) {
            documents.addAll(ParsedDocument.allIn(
                    file,
                    failure -> located.add(new Located(
                            Fault.Kind.INVALID_YAML,
                            new Subject("", "", ""),
                            "",
                            shown(failure.getMessage()),
                            requireNonNull(failure.position()),
                            null))));
        }
        rendering.templated().forEach(document -> documents.add(ParsedDocument.ofTemplate(document)));
        return documents.stream()
                .flatMap(document -> document.objects().stream())
                .toList();
    }

    /** Helm skips a file of {@code crds/} whose CRD exists, and a hook may share its name with what runs at another time. */
    private void requireOnce(KubeObject object, String namespace, Map<List<String>, KubeObject> firsts) {
        if (!object.document().isTemplated() || object.name().isEmpty()) {
            return;
        }
        List<String> events = object.document().origin().events();
        KubeObject earlier = null;
        for (String event : events.isEmpty() ? Set.of("") : new TreeSet<>(events)) {
            KubeObject first =
                    firsts.putIfAbsent(List.of(object.group(), object.kind(), namespace, object.name(), event), object);
            earlier = earlier == null ? first : earlier;
        }
        if (earlier != null) {
            String message = object.kind() + " " + object.name() + " stands twice; the other is from "
                    + earlier.document().origin().source();
            found.add(new Found(
                    object, new Fault(Fault.Kind.DUPLICATE_OBJECT, ValuePath.dotted("metadata.name"), message)));
        }
    }

    private void locateAll() {
        Set<Document> wanted = Collections.newSetFromMap(new IdentityHashMap<>());
        found.stream()
                .map(each -> each.object().document())
                .filter(ParsedDocument::isTemplated)
                .forEach(document -> wanted.add(document.origin()));
        FieldSources sources =
                wanted.isEmpty() ? null : new FieldSources(rendering.replay(), rendering.templated(), wanted);
        for (Found each : found) {
            Budget.checkInterrupt();
            FieldSources.Origin origin = originOf(each, sources);
            Fault fault = withoutStraySecret(each);
            located.add(new Located(
                    fault.kind(),
                    subjectOf(each.object()),
                    shown(Fault.spelt(fault.path())),
                    shown(fault.message()),
                    origin.template(),
                    origin.value()));
        }
    }

    private static FieldSources.Origin originOf(Found found, @Nullable FieldSources sources) {
        ParsedDocument document = found.object().document();
        String file = document.origin().source();
        List<Object> path = found.object().prefix().then(found.fault().path()).steps();
        if (document.isTemplated()) {
            return requireNonNull(sources)
                    .of(document.origin(), path, found.fault().kind().isAboutValue())
                    .orElse(new FieldSources.Origin(new Position(file, 0, 0), null));
        }
        YamlToken start = FieldPlace.of(document.nodes(), path).start();
        return new FieldSources.Origin(
                new Position(file, document.linesBefore() + start.line() + 1, start.column() + 1), null);
    }

    /** Content of a Secret that a template failed to indent turns into keys. Only a key that is a plain word is shown. */
    private static Fault withoutStraySecret(Found found) {
        Fault fault = found.fault();
        if (!found.object().kind().equals("Secret")
                || fault.kind() != Fault.Kind.UNKNOWN_FIELD
                || fault.path().name().matches("[a-zA-Z][a-z]{1,14}([A-Z][a-z]{2,14}){0,3}")) {
            return fault;
        }
        ValuePath masked = fault.path().parent().then(SecretValues.MASK);
        return new Fault(fault.kind(), masked, Fault.spelt(masked) + " is not a field of a Secret");
    }

    private Subject subjectOf(KubeObject object) {
        return new Subject(shown(object.apiVersion()), shown(object.kind()), shown(object.name()));
    }

    /** Java text on one line, which cannot steer a terminal. */
    private String shown(String text) {
        return GoString.text(secrets.mask(text)).replaceAll("\\p{Cc}", " ");
    }
}

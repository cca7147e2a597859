package dev.pintle.release.internal.diff;

import dev.pintle.chart.Manifest;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One object, and the YAML that is shown for it. */
public record Document(JsonValue body, String text) {
    private static final Pattern SEPARATOR = Pattern.compile("^---[^\\n]*", Pattern.MULTILINE | Pattern.UNIX_LINES);
    private static final Pattern LIST_ITEMS = Pattern.compile("^items:", Pattern.MULTILINE);
    private static final Pattern SOURCE = Pattern.compile("# Source: [^\\n]*\\n");

    /** The objects of a manifest as they are written, except that each item of a list stands alone. */
    public static List<Document> allIn(String manifest) {
        return Budget.run(() -> SEPARATOR
                .splitAsStream(manifest)
                .flatMap(text -> objectsIn(text.strip()))
                .toList());
    }

    /** The objects of a template or a file, each under the comment that names it. */
    public static List<Document> allIn(String source, String text) {
        String comment = "# Source: " + source + "\n";
        return Budget.run(() -> SEPARATOR
                .splitAsStream(text)
                .flatMap(part -> objectsIn(comment + part.strip()))
                .toList());
    }

    public static List<Document> allIn(List<Manifest> manifests) {
        return Budget.run(() -> manifests.stream()
                .flatMap(manifest -> allIn(manifest.source(), manifest.text()).stream())
                .toList());
    }

    private static Stream<Document> objectsIn(String text) {
        List<JsonValue> objects = ManifestReader.documents(text);
        boolean isList = objects.size() != 1 || LIST_ITEMS.matcher(text).find();
        return objects.stream()
                .map(object -> new Document(object, text))
                .map(item -> isList ? item.normalised() : item);
    }

    public static Document of(JsonValue body) {
        return new Document(body, "").normalised();
    }

    /** With sorted keys, one style, and no comment but the one that names the template. */
    Document normalised() {
        return withBody(body);
    }

    Document withBody(JsonValue newBody) {
        Matcher source = SOURCE.matcher(text);
        String yaml = GoString.text(Budget.run(() -> Yaml.write(JavaValues.toGo(newBody.value()))));
        return new Document(newBody, (source.lookingAt() ? source.group() : "") + yaml.stripTrailing());
    }

    /** An object that the server is to name goes by the start of that name. */
    public String name() {
        String name = body.text("metadata", "name");
        return name.isEmpty() ? body.text("metadata", "generateName") : name;
    }

    /** Which of the keys is this object's, if any. A manifest does not tell whether a kind has namespaces. */
    public Optional<KubeObject.Key> keyAmong(Set<KubeObject.Key> keys, String defaultNamespace) {
        KubeObject.Key key = key(defaultNamespace);
        return Stream.of(key, new KubeObject.Key(key.group(), key.kind(), "", key.name()))
                .filter(keys::contains)
                .findFirst();
    }

    KubeObject.Key key(String defaultNamespace) {
        String apiVersion = body.text("apiVersion");
        String namespace = body.text("metadata", "namespace");
        return new KubeObject.Key(
                apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/'))),
                body.text("kind"),
                namespace.isEmpty() ? defaultNamespace : namespace,
                name());
    }
}

package dev.pintle.chart.internal.postrender;

import dev.pintle.chart.internal.manifest.DocumentSplitter;
import dev.pintle.chart.internal.manifest.SortedManifests;
import dev.pintle.chart.internal.manifest.SortedManifests.InvalidManifest;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.markup.Markup;
import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Sends all that the templates wrote through a post-renderer, and sorts its answer back into files. */
public final class PostRendering {
    private static final String FILE_ANNOTATION = "postrenderer.helm.sh/postrender-filename";

    private PostRendering() {}

    /** One stream in which each object names its file. Throws {@link InvalidManifest}. */
    public static String merge(SortedMap<String, String> outputs) {
        List<Markup> objects = new ArrayList<>();
        outputs.forEach((file, output) -> {
            if (!SortedManifests.isNotes(file)) {
                DocumentSplitter.split(output).forEach(part -> objects.addAll(annotated(file, output, part)));
            }
        });
        return PostRenderStream.write(objects);
    }

    /** The files of the answer, with the notes of the outputs, which a post-renderer does not see. */
    public static SortedMap<String, String> split(String answer, SortedMap<String, String> outputs) {
        SortedMap<String, String> files = new TreeMap<>(outputs);
        files.keySet().removeIf(file -> !SortedManifests.isNotes(file));
        byFile(answer).forEach((file, objects) -> files.put(file, PostRenderStream.write(objects)));
        return files;
    }

    private static List<Markup> annotated(String file, String output, DocumentSplitter.Part part) {
        try {
            List<Markup> objects = PostRenderStream.read(part.text());
            objects.forEach(object -> Annotations.set(object, FILE_ANNOTATION, file));
            return objects;
        } catch (GoError e) {
            Position start = new Source(file, output).position(part.offset());
            throw new InvalidManifest(
                    "error merging manifests: parsing " + file + ": " + describe(e),
                    e instanceof YamlError yaml ? yaml.position(file, start.line() - 1) : start,
                    e);
        }
    }

    private static Map<String, List<Markup>> byFile(String answer) {
        Map<String, List<Markup>> files = new HashMap<>();
        List<Markup> objects = objectsOf(answer);
        for (int i = 0; i < objects.size(); i++) {
            Markup object = objects.get(i);
            String file = Annotations.get(object, FILE_ANNOTATION);
            Annotations.clear(object, FILE_ANNOTATION);
            files.computeIfAbsent(
                            file.isEmpty() ? "generated-by-postrender-" + i + ".yaml" : file, name -> new ArrayList<>())
                    .add(object);
        }
        return files;
    }

    private static List<Markup> objectsOf(String answer) {
        try {
            return PostRenderStream.read(answer);
        } catch (GoError e) {
            throw new Failure("error while parsing post rendered output: error parsing YAML: " + describe(e), null, e);
        }
    }

    private static String describe(GoError error) {
        return error instanceof YamlError yaml
                ? "MalformedYAMLError: " + yaml.problem()
                : String.valueOf(error.getMessage());
    }
}

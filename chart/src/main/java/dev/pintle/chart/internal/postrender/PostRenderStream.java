package dev.pintle.chart.internal.postrender;

import dev.pintle.chart.internal.yaml.markup.Markup;
import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes a stream of Kubernetes objects as Helm does around a post-renderer. */
final class PostRenderStream {
    private static final Pattern SEPARATOR = Pattern.compile("\n---([^\n]*+)\n");

    /** Helm numbers the objects with these while it holds them, so that they never come out. */
    private static final List<String> NUMBERING =
            List.of("config.kubernetes.io/index", "internal.config.kubernetes.io/index");

    private PostRenderStream() {}

    /** The objects of a stream, or the items of a List that is the whole stream. Throws {@link GoError}. */
    static List<Markup> read(String stream) {
        List<String> texts = documentsOf(stream.replace("\r\n", "\n"));
        List<Markup> objects = new ArrayList<>();
        for (String text : texts) {
            Markup.read(text).ifPresent(document -> {
                NUMBERING.forEach(name -> Annotations.set(document, name, ""));
                objects.addAll(texts.size() == 1 ? itemsOf(document) : List.of(document));
            });
        }
        return objects;
    }

    static String write(List<Markup> objects) {
        for (Markup object : objects) {
            NUMBERING.forEach(name -> Annotations.clear(object, name));
            Annotations.clear(object, "internal.config.kubernetes.io/seqindent");
            Annotations.dropIfEmpty(object);
        }
        return Markup.write(objects);
    }

    private static List<String> documentsOf(String stream) {
        List<String> texts = new ArrayList<>();
        Matcher separator = SEPARATOR.matcher(CheckedText.of(stream));
        int start = 0;
        while (separator.find()) {
            String rest = GoString.trimSpace(separator.group(1));
            if (!rest.isEmpty() && !rest.startsWith("#")) {
                throw new GoError("invalid document separator: " + GoString.trimSpace(separator.group()));
            }
            texts.add(stream.substring(start, separator.start() + 1));
            start = separator.end();
        }
        texts.add(stream.substring(start));
        return texts;
    }

    private static List<Markup> itemsOf(Markup document) {
        String kind = document.content().get("kind").map(Markup::text).orElse("");
        return document.content()
                .get("items")
                .filter(items -> kind.equals("List") || kind.equals("ResourceList"))
                .map(Markup::children)
                .orElse(List.of(document));
    }
}

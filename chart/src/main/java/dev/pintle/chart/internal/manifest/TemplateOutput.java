package dev.pintle.chart.internal.manifest;

import dev.pintle.chart.internal.glob.PathPattern;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The stream that {@code helm template} prints. */
public final class TemplateOutput {
    private TemplateOutput() {}

    public static String all(SortedManifests documents) {
        // The stream can be megabytes long, so it is put together in one step.
        List<String> pieces = new ArrayList<>();
        documents.crds().forEach(document -> pieces.addAll(document.pieces()));
        documents.manifests().forEach(document -> pieces.addAll(document.pieces()));
        trimEnd(pieces);
        pieces.add("\n");
        documents.hooks().forEach(document -> pieces.addAll(document.pieces()));
        return String.join("", pieces);
    }

    private static void trimEnd(List<String> pieces) {
        String last = "";
        while (last.isEmpty() && !pieces.isEmpty()) {
            last = GoString.trimEnd(pieces.remove(pieces.size() - 1), Runes::isSpace);
        }
        pieces.add(last);
    }

    /** {@code --show-only}. Helm splits the printed stream again, so only the first document of a CRD file is found. */
    public static String only(String stream, List<String> patterns) {
        Pattern sourceLine = Pattern.compile("# Source: [^/]+/([^\\n]+)");
        List<DocumentSplitter.Part> parts = DocumentSplitter.split(stream);
        StringBuilder out = new StringBuilder();
        for (String text : patterns) {
            PathPattern pattern = PathPattern.parse(text);
            int before = out.length();
            for (DocumentSplitter.Part part : parts) {
                Matcher source = sourceLine.matcher(part.text());
                if (pattern != null && source.find() && pattern.matches(source.group(1))) {
                    out.append("---\n").append(part.text()).append('\n');
                }
            }
            if (out.length() == before) {
                throw new Failure("could not find template " + text + " in chart");
            }
        }
        return out.toString();
    }
}

package dev.pintle.chart.internal.manifest;

import dev.pintle.chart.internal.glob.PathPattern;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The stream that {@code helm template} prints. */
public final class Printing {
    private Printing() {}

    public static String all(Documents documents) {
        StringBuilder block = new StringBuilder();
        documents.crds().forEach(document -> block.append(document.printed()));
        documents.manifests().forEach(document -> block.append(document.printed()));
        StringBuilder out = new StringBuilder(GoString.trimSpace(block.toString())).append('\n');
        documents.hooks().forEach(document -> out.append(document.printed()));
        return out.toString();
    }

    /** {@code --show-only}. Helm splits the printed stream again, so only the first document of a CRD file is found. */
    public static String only(Documents documents, List<String> patterns) {
        Pattern sourceLine = Pattern.compile("# Source: [^/]+/([^\\n]+)");
        List<Splitter.Part> parts = Splitter.split(all(documents));
        StringBuilder out = new StringBuilder();
        for (String text : patterns) {
            PathPattern pattern = PathPattern.parse(text);
            int before = out.length();
            for (Splitter.Part part : parts) {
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

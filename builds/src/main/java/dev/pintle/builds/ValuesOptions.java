package dev.pintle.builds;

import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Values;
import dev.pintle.chart.ValuesCheck;
import dev.pintle.chart.Warning;
import dev.pintle.library.Pintle;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The user's values for a render. They do not become part of the package.
 *
 * @param setLast expressions from the command line, which win over all others
 * @param silence the kinds of advice that are not wanted, such as {@code unused-key}
 */
public record ValuesOptions(
        List<Path> files, List<String> set, List<String> setLast, boolean strictValues, List<String> silence) {
    ValuesCheck check() {
        return strictValues ? ValuesCheck.STRICT : ValuesCheck.WARN;
    }

    List<Warning.Kind> silenced() {
        return silence.stream()
                .map(label -> Warning.Kind.ofAdvice(label.strip()))
                .toList();
    }

    void configureAdvice(RenderRequest.Builder request) {
        silenced().forEach(request.checkValues(check())::silence);
    }

    /** As in Helm, every expression wins over every file. A chart's own win over the shared ones. */
    Values of(Pintle pintle, BuildChart chart) {
        Values.Builder values = pintle.charts().values();
        Stream.concat(files.stream(), chart.source.valuesFiles().stream())
                .forEach(file -> values.file(chart.project.folder().resolve(file)));
        Stream.of(set, chart.source.set(), setLast).flatMap(List::stream).forEach(values::set);
        return values.build();
    }

    /** Shows no value. */
    @Override
    public String toString() {
        return "ValuesOptions" + files;
    }
}

package dev.pintle.cli.output;

import dev.pintle.chart.internal.manifest.TemplateOutput;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.cli.core.CommandException;
import dev.pintle.gotemplate.GoTemplate;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.time.Zone;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes data as Helm prints it. Data is null, text, booleans, numbers, and maps and collections of them. This is the one
 * class of the command line that uses the library's {@code internal} packages, for Go's encoders and patterns.
 */
public final class Formats {
    private Formats() {}

    /** One line with no line end. Maps keep their order. */
    public static String json(@Nullable Object data) {
        return guard(() -> Json.write(data));
    }

    /** A document with sorted keys. */
    public static String yaml(@Nullable Object data) {
        return guard(() -> GoString.text(Budget.run(() -> Yaml.write(JavaValues.toGo(data)))));
    }

    /**
     * Formats a time by a Go layout, such as {@code 2006-01-02 15:04 MST}.
     *
     * @param local lends its abbreviation to a time that has its offset
     */
    public static String time(OffsetDateTime time, String layout, ZoneId local) {
        ZoneOffset offset = time.getOffset();
        Zone zone = offset.equals(ZoneOffset.UTC)
                ? Zone.UTC
                : offset.equals(local.getRules().getOffset(time.toInstant()))
                        ? new Zone("Local", local, null)
                        : Zone.fixed("", offset);
        return GoString.text(new GoTime(time.toInstant(), zone).format(GoString.of(layout)));
    }

    /** Prints data by a Go template that the user gave in a flag. The name is what errors call the template. */
    public static String template(String name, String template, Map<String, ?> data, Clock clock) {
        try {
            return GoTemplate.parse(name, template).render(data, clock);
        } catch (IllegalArgumentException e) {
            throw new CommandException(String.valueOf(e.getMessage()), e);
        }
    }

    /**
     * What {@code --show-only} leaves of the output of {@code template}.
     *
     * @param patterns paths from the chart's root, which may hold wildcards. Each must match a document
     */
    public static byte[] showOnly(byte[] manifests, List<String> patterns) {
        return guard(() -> GoString.bytes(TemplateOutput.only(
                GoString.of(manifests), patterns.stream().map(GoString::of).toList())));
    }

    private static <T> T guard(Supplier<T> work) {
        try {
            return work.get();
        } catch (OperationFailure e) {
            throw new CommandException(e.getMessage(), e);
        } catch (Failure | GoError | LimitExceeded e) {
            throw new CommandException(GoString.text(String.valueOf(e.getMessage())), e);
        }
    }
}

package dev.pintle.release;

import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.time.Zone;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.support.internal.json.Json;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Writes data as Helm prints it. Data is null, text, booleans, numbers, and maps and collections of them. */
public final class Formats {
    private Formats() {}

    /** One line with no line end. Maps keep their order. */
    public static String json(@Nullable Object data) {
        return ReleaseException.guard(() -> Json.write(data));
    }

    /** A document with sorted keys. */
    public static String yaml(@Nullable Object data) {
        return ReleaseException.guard(() -> GoString.text(Budget.run(() -> Yaml.write(JavaValues.toGo(data)))));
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
}

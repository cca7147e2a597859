package dev.pintle.chart.internal.compose;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.schema.ValuesSchema;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds each enabled chart's part of the values against that chart's schema. */
public final class SchemaCheck {
    private final ValuesSchema.Fetcher fetcher;
    private final Warnings warnings;
    private final StringBuilder report = new StringBuilder();
    private final StringBuilder helmReport = new StringBuilder();
    private @Nullable Position first;

    private SchemaCheck(ValuesSchema.Fetcher fetcher, Warnings warnings) {
        this.fetcher = fetcher;
        this.warnings = warnings;
    }

    /** The failure lists every violation in every chart. */
    public static void require(Composition composition, ValuesSchema.Fetcher fetcher, Warnings warnings) {
        SchemaCheck check = new SchemaCheck(fetcher, warnings);
        check.visit(composition.chart(), composition.values());
        if (check.report.length() > 0) {
            String heading = "values don't meet the specifications of the schema(s) in the following chart(s):";
            throw new Failure(heading + check.report, check.first).thatHelmWords(heading + "\n" + check.helmReport);
        }
    }

    private void visit(ComposedChart chart, Dict values) {
        ValuesSchema schema = chart.source().schema();
        List<ValuesSchema.Violation> violations = schema == null ? List.of() : schema.check(values, fetcher, warnings);
        report.append(violations.isEmpty() ? "" : "\n" + chart.name() + ":");
        helmReport.append(violations.isEmpty() ? "" : chart.name() + ":\n" + ValuesSchema.helmText(violations));
        for (ValuesSchema.Violation violation : violations) {
            Memory.keep(8.0 * violation.message().length());
            Position position = violation.position();
            report.append('\n').append(violation.message()).append(position == null ? "" : " (" + position + ")");
            first = first == null ? position : first;
        }
        for (ComposedChart subchart : chart.subcharts()) {
            if (values.get(subchart.name()) instanceof Dict own) {
                visit(subchart, own);
            }
        }
    }
}

package dev.pintle.chart.internal.render;

import static dev.pintle.gotemplate.internal.function.Param.ANY;
import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.sprig.Sprig;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every function and method that a chart's templates can call. */
public final class HelmFunctions {
    public static final FunctionTable TABLE = newTable();

    private HelmFunctions() {}

    private static FunctionTable newTable() {
        FunctionTable table = Sprig.newTable();
        table.using(Session::of, "include", STRING, ANY, Session::include);
        table.using(Session::of, "tpl", STRING, ANY, Session::tpl);
        table.wide(
                "lookup",
                List.of(STRING, STRING, STRING, STRING),
                (host, args) -> Session.of(host)
                        .lookup(args.get(0, STRING), args.get(1, STRING), args.get(2, STRING), args.get(3, STRING)));
        table.using(Session::of, "required", STRING, ANY, HelmFunctions::required);
        table.using(Session::of, "fail", STRING, (session, message) -> session.refuse("fail was called", message));
        DataFormats.register(table);
        DurationFunctions.register(table);
        ValuesObject.register(table);
        FilesObject.register(table);
        Capabilities.register(table);
        return table;
    }

    /** Zero, false and empty collections all count as given. */
    private static Object required(Session session, String message, @Nullable Object value) {
        return value == null || value.equals("") ? session.refuse("missing required value", message) : value;
    }
}

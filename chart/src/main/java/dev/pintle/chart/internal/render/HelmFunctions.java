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
        table.using(RenderState::of, "include", STRING, ANY, RenderState::include);
        table.using(RenderState::of, "tpl", STRING, ANY, RenderState::tpl);
        table.wide(
                "lookup",
                List.of(STRING, STRING, STRING, STRING),
                (host, args) -> RenderState.of(host)
                        .lookup(args.get(0, STRING), args.get(1, STRING), args.get(2, STRING), args.get(3, STRING)));
        table.using(RenderState::of, "required", STRING, ANY, HelmFunctions::required);
        table.using(RenderState::of, "fail", STRING, (state, message) -> state.refuse("fail was called", message));
        YamlJsonTomlFunctions.register(table);
        DurationFunctions.register(table);
        ValuesObject.register(table);
        FilesObject.register(table);
        Capabilities.register(table);
        return table;
    }

    /** Zero, false and empty collections all count as given. */
    private static Object required(RenderState state, String message, @Nullable Object value) {
        return value == null || value.equals("") ? state.refuse("missing required value", message) : value;
    }
}

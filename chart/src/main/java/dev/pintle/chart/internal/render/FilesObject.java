package dev.pintle.chart.internal.render;

import static dev.pintle.gotemplate.internal.function.Param.STRING;
import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.glob.FileGlob;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.gotemplate.internal.budget.TextCache;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.function.Param;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.sprig.BaseCodecs;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** {@code .Files}: a map from path to bytes, with methods. */
final class FilesObject {
    private static final GoType TYPE = GoType.mapOf(GoType.BYTES).named("engine.files");
    private static final Param<Dict> FILES = Param.of(TYPE, Dict.class);

    private FilesObject() {}

    static Dict of(List<ChartFile> files) {
        Dict dict = new Dict(TYPE);
        files.forEach(file -> dict.put(file.name(), Slice.ofBytes(file.content())));
        return dict;
    }

    static void register(FunctionTable table) {
        table.methodsOf(TYPE, methods -> {
            methods.pure("Get", FILES, STRING, FilesObject::content);
            methods.pure("GetBytes", FILES, STRING, (files, name) -> Slice.ofBytes(content(files, name)));
            methods.using(Host::regexps, "Glob", FILES, STRING, FilesObject::glob);
            methods.pure("Lines", FILES, STRING, FilesObject::lines);
            methods.pure("AsConfig", FILES, files -> byBaseName(files, content -> content));
            methods.pure("AsSecrets", FILES, files -> byBaseName(files, BaseCodecs::encode64));
        });
    }

    private static String content(Dict files, String name) {
        return files.get(name) instanceof Slice bytes ? requireNonNull(bytes.bytes()) : "";
    }

    private static Dict glob(TextCache<Regexp> regexps, Dict files, String pattern) {
        Predicate<String> matches = FileGlob.compile(pattern, regexps);
        Dict found = files.shallowCopy();
        found.entries().removeIf(file -> !matches.test(file.getKey()));
        return found;
    }

    private static Slice lines(Dict files, String name) {
        String content = content(files, name);
        return Slice.ofStrings(
                content.isEmpty() ? new ArrayList<>() : GoString.split(GoString.trimSuffix(content, "\n"), "\n"));
    }

    private static String byBaseName(Dict files, UnaryOperator<String> encoding) {
        Dict data = new Dict();
        files.keys().forEach(name -> data.put(SlashPaths.base(name), encoding.apply(content(files, name))));
        return YamlJsonTomlFunctions.toYaml(data);
    }
}

package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.DICT;
import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoValues;

/** Paths, URLs and host names. */
final class PathAndUrlFunctions {
    private PathAndUrlFunctions() {}

    static void register(FunctionTable table) {
        table.pure("base", STRING, SlashPaths::base);
        table.pure("dir", STRING, SlashPaths::dir);
        table.pure("clean", STRING, SlashPaths::clean);
        table.pure("ext", STRING, SlashPaths::extension);
        table.pure("isAbs", STRING, path -> path.startsWith("/"));
        // A chart renders the same on every system, so these too use forward slashes.
        table.alias("osBase", "base");
        table.alias("osDir", "dir");
        table.alias("osClean", "clean");
        table.alias("osExt", "ext");
        table.alias("osIsAbs", "isAbs");
        table.pure("urlParse", STRING, PathAndUrlFunctions::parse);
        table.pure("urlJoin", DICT, PathAndUrlFunctions::join);
        table.using(host -> host, "getHostByName", STRING, Host::resolve);
    }

    private static Dict parse(String text) {
        GoUrl url = parse(text, "unable to parse url");
        return new Dict()
                .put("scheme", url.scheme())
                .put("host", url.host())
                .put("hostname", url.hostName())
                .put("path", url.path())
                .put("query", url.query())
                .put("opaque", url.opaque())
                .put("fragment", url.fragment())
                .put("userinfo", url.userInfo());
    }

    private static GoUrl parse(String text, String failure) {
        try {
            return GoUrl.parse(text);
        } catch (GoError e) {
            throw new GoError(failure + ": parse " + Quoting.quote(text) + ": " + e.getMessage(), e);
        }
    }

    private static String join(Dict parts) {
        String given = part(parts, "userinfo");
        String userInfo = given.isEmpty()
                ? ""
                : parse("proto://" + given + "@host", "unable to parse userinfo in dict")
                        .userInfo();
        return new GoUrl(
                        part(parts, "scheme"),
                        part(parts, "opaque"),
                        userInfo,
                        part(parts, "host"),
                        part(parts, "path"),
                        part(parts, "query"),
                        part(parts, "fragment"))
                .toString();
    }

    private static String part(Dict parts, String key) {
        Object value = parts.has(key) ? parts.get(key) : "";
        if (value instanceof String text) {
            return text;
        }
        throw new GoError(
                "unable to parse " + key + " key, must be of type string, but " + GoValues.kindOf(value) + " found");
    }
}

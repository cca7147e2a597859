package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Param;
import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Kind;
import dev.pintle.gotemplate.internal.value.Struct;
import java.util.List;

/** {@code semver}, {@code semverCompare} and the methods of a version. */
final class SemverFunctions {
    private static final GoType POINTER = GoType.of("*semver.Version", Kind.PTR);

    /** What the methods that change a version return. It lacks the methods that compare. */
    private static final GoType VALUE = GoType.of("semver.Version", Kind.STRUCT);

    private static final Param<Semver> VERSION = Param.of(POINTER, Semver.class);

    private record Semver(GoType type, Version version) implements Struct {
        @Override
        public List<Field> fields() {
            return List.of(
                    new Field("major", unsigned(version.major())),
                    new Field("minor", unsigned(version.minor())),
                    new Field("patch", unsigned(version.patch())),
                    new Field("pre", version.prerelease()),
                    new Field("metadata", version.metadata()),
                    new Field("original", version.original()));
        }

        @Override
        public String string() {
            return version.toString();
        }

        @Override
        public String marshalled() {
            return string();
        }
    }

    private SemverFunctions() {}

    static void register(FunctionTable table) {
        table.pure("semver", STRING, text -> new Semver(POINTER, Version.parse(text)));
        table.pure(
                "semverCompare",
                STRING,
                STRING,
                (range, version) -> VersionRange.parse(range).allows(Version.parse(version)));
        table.methodsOf(VALUE, SemverFunctions::valueMethods);
        table.methodsOf(POINTER, SemverFunctions::pointerMethods);
    }

    private static void pointerMethods(FunctionTable table) {
        valueMethods(table);
        table.pure("Original", VERSION, v -> v.version().original());
        table.pure("Compare", VERSION, VERSION, (a, b) -> Int.of(compare(a, b)));
        table.pure("Equal", VERSION, VERSION, (a, b) -> compare(a, b) == 0);
        table.pure("LessThan", VERSION, VERSION, (a, b) -> compare(a, b) < 0);
        table.pure("LessThanEqual", VERSION, VERSION, (a, b) -> compare(a, b) <= 0);
        table.pure("GreaterThan", VERSION, VERSION, (a, b) -> compare(a, b) > 0);
        table.pure("GreaterThanEqual", VERSION, VERSION, (a, b) -> compare(a, b) >= 0);
    }

    private static void valueMethods(FunctionTable table) {
        table.pure("String", VERSION, Semver::string);
        table.pure("Major", VERSION, v -> unsigned(v.version().major()));
        table.pure("Minor", VERSION, v -> unsigned(v.version().minor()));
        table.pure("Patch", VERSION, v -> unsigned(v.version().patch()));
        table.pure("Prerelease", VERSION, v -> v.version().prerelease());
        table.pure("Metadata", VERSION, v -> v.version().metadata());
        table.pure("IncMajor", VERSION, v -> release(v.version().major() + 1, 0, 0));
        table.pure(
                "IncMinor",
                VERSION,
                v -> release(v.version().major(), v.version().minor() + 1, 0));
        table.pure(
                "IncPatch",
                VERSION,
                v -> release(
                        v.version().major(),
                        v.version().minor(),
                        v.version().patch() + (v.version().isPrerelease() ? 0 : 1)));
        table.pure(
                "SetPrerelease",
                VERSION,
                STRING,
                (v, text) -> labelled(v.version(), text, v.version().metadata()));
        table.pure(
                "SetMetadata",
                VERSION,
                STRING,
                (v, text) -> labelled(v.version(), v.version().prerelease(), text));
    }

    private static int compare(Semver a, Semver b) {
        return a.version().compare(b.version());
    }

    private static Semver release(long major, long minor, long patch) {
        return labelled(new Version(major, minor, patch, "", "", ""), "", "");
    }

    private static Semver labelled(Version core, String prerelease, String metadata) {
        return new Semver(
                VALUE,
                Version.parse(
                        new Version(core.major(), core.minor(), core.patch(), prerelease, metadata, "").toString()));
    }

    private static Int unsigned(long value) {
        return Int.of(GoType.UINT64, value);
    }
}

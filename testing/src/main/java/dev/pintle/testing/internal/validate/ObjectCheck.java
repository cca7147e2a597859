package dev.pintle.testing.internal.validate;

import dev.pintle.chart.internal.lint.DeprecatedApis;
import dev.pintle.chart.internal.lint.DeprecatedApis.Deprecation;
import dev.pintle.chart.internal.report.DidYouMean;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Picks the schema of each object by its apiVersion and kind, and checks the object against it. */
final class ObjectCheck {
    private static final KindTable TABLE = KindTable.INSTANCE;

    private final Target target;
    private final Crds crds;
    private final BuiltInCheck builtIn;
    private final CustomValuesCheck customValues = new CustomValuesCheck();

    ObjectCheck(Target target, Crds crds) {
        this.target = target;
        this.crds = crds;
        this.builtIn = new BuiltInCheck(target);
    }

    /** Returns false for an object that may be right, but has no schema. Its metadata is checked all the same. */
    boolean check(KubeObject object, Place place) {
        if (!hasIdentity(object, place) || isRemoved(object, place)) {
            return true;
        }
        requireName(object, place);
        Optional<KindTable.Kind> kind = TABLE.kind(object.apiVersion(), object.kind());
        Optional<Dict> crd = crds.specOf(object.group(), object.kind());
        if (kind.isPresent()) {
            builtIn.check(object.fields(), kind.get().type(), "", place);
        } else if (crd.isPresent()) {
            return customResource(object, crd.get(), place);
        } else if (mayExist(object)) {
            builtIn.check(object.fields().get("metadata"), KindTable.METADATA, "", place.then("metadata"));
            return false;
        } else {
            unknownKind(object, place);
        }
        return true;
    }

    /** Empty for an object that belongs to none. */
    String namespaceOf(KubeObject object) {
        boolean isNamespaced = TABLE.kind(object.apiVersion(), object.kind())
                .map(KindTable.Kind::isNamespaced)
                .or(() -> crds.specOf(object.group(), object.kind())
                        .map(spec -> !Trees.text(spec, "scope").equals("Cluster")))
                .orElse(true);
        String own = Trees.text(object.fields(), "metadata", "namespace");
        return !isNamespaced ? "" : own.isEmpty() ? target.namespace() : own;
    }

    private static boolean hasIdentity(KubeObject object, Place place) {
        for (String key : List.of("apiVersion", "kind")) {
            Object value = object.fields().get(key);
            if (value == null || value.equals("")) {
                Optional<String> typed = DidYouMean.nearest(key, object.fields().keys());
                typed.ifPresentOrElse(
                        wrong -> place.then(wrong).unknownField(Place.didYouMean(Optional.of(key))),
                        place.then(key)::missing);
            } else if (!(value instanceof String)) {
                place.then(key).wrongType("a string", value);
            }
        }
        return !object.apiVersion().isEmpty() && !object.kind().isEmpty();
    }

    private static void requireName(KubeObject object, Place place) {
        Object metadata = object.fields().get("metadata");
        boolean hasNone = Stream.of("name", "generateName")
                .allMatch(key -> Trees.at(metadata, key) == null || "".equals(Trees.at(metadata, key)));
        if (hasNone
                && (metadata == null || metadata instanceof Dict)
                && !object.kind().endsWith("Review")) {
            place.then("metadata").then("name").missing();
        }
    }

    private boolean isRemoved(KubeObject object, Place place) {
        Optional<Deprecation> removed = DeprecatedApis.of(object.apiVersion(), object.kind())
                .filter(api -> api.removedMinor() != Integer.MAX_VALUE && target.isAtLeast(api.removedMinor()));
        removed.ifPresent(api -> report(
                Fault.Kind.REMOVED_API,
                "apiVersion",
                object.apiVersion() + " " + object.kind() + " was removed in Kubernetes 1." + api.removedMinor()
                        + (api.replacement().isEmpty() ? "" : "; use " + api.replacement()),
                place));
        return removed.isPresent();
    }

    private boolean customResource(KubeObject object, Dict crd, Place place) {
        Map<String, Dict> served = new LinkedHashMap<>();
        Trees.items(crd, "versions").stream()
                .filter(version -> Trees.isTrue(version, "served"))
                .forEach(version -> served.put(object.group() + "/" + Trees.text(version, "name"), Trees.map(version)));
        Dict version = served.get(object.apiVersion());
        if (version == null) {
            report(
                    Fault.Kind.UNKNOWN_KIND,
                    "apiVersion",
                    "the CRD of " + object.kind() + " does not serve " + object.apiVersion()
                            + (served.isEmpty() ? "" : "; use " + String.join(" or ", served.keySet())),
                    place);
            return true;
        } else if (Trees.at(version, "schema", "openAPIV3Schema") instanceof Dict schema) {
            new CustomFieldsCheck(builtIn).checkResource(object.fields(), schema, place);
            customValues.checkResource(
                    object.fields(), schema, Trees.at(version, "subresources", "status") != null, place);
            return true;
        }
        return false;
    }

    /** The group of a CRD has a dot in it, and is none of Kubernetes' own. */
    private boolean mayExist(KubeObject object) {
        String group = object.group();
        boolean isBuiltInGroup = !group.contains(".")
                || TABLE.kinds().stream()
                        .anyMatch(kind -> KubeObject.groupOf(kind.apiVersion()).equals(group));
        boolean isClaimed = target.apiVersions().contains(object.apiVersion() + "/" + object.kind());
        return isClaimed
                || (!isBuiltInGroup && misspeltApiVersion(object).isEmpty())
                || DeprecatedApis.of(object.apiVersion(), object.kind()).isPresent()
                || (!target.mayBeNewer().isEmpty() && DeprecatedApis.isReplacement(object.apiVersion(), object.kind()));
    }

    /** Such as {@code networking.k8s.oi/v1} for an Ingress. Projects own groups that end in {@code x-k8s.io}. */
    private static Optional<String> misspeltApiVersion(KubeObject object) {
        return object.group().endsWith(".x-k8s.io")
                ? Optional.empty()
                : DidYouMean.nearest(object.apiVersion(), apiVersionsOf(object.kind()));
    }

    private void unknownKind(KubeObject object, Place place) {
        List<String> homes = apiVersionsOf(object.kind());
        Optional<String> meant = DidYouMean.nearest(
                object.kind(),
                TABLE.kinds().stream()
                        .filter(kind -> kind.apiVersion().equals(object.apiVersion()))
                        .map(KindTable.Kind::name)
                        .toList());
        String problem = object.apiVersion() + " has no kind " + object.kind();
        if (homes.isEmpty()) {
            report(
                    Fault.Kind.UNKNOWN_KIND,
                    "kind",
                    problem + (meant.isPresent() ? Place.didYouMean(meant) : target.mayBeNewer()),
                    place);
        } else {
            boolean isSameGroup = homes.stream().map(KubeObject::groupOf).anyMatch(object.group()::equals);
            report(
                    Fault.Kind.UNKNOWN_KIND,
                    "apiVersion",
                    problem + (isSameGroup ? target.mayBeNewer() : "") + "; did you mean " + String.join(" or ", homes)
                            + "?",
                    place);
        }
    }

    private static List<String> apiVersionsOf(String kindName) {
        return TABLE.kinds().stream()
                .filter(kind -> kind.name().equals(kindName))
                .map(KindTable.Kind::apiVersion)
                .toList();
    }

    private static void report(Fault.Kind kind, String key, String message, Place place) {
        place.faults().accept(new Fault(kind, place.path().then(key), message));
    }
}

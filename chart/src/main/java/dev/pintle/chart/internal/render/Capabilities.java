package dev.pintle.chart.internal.render;

import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Param;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Kind;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.gotemplate.internal.value.Struct;
import dev.pintle.gotemplate.internal.value.Struct.Field;
import java.util.ArrayList;
import java.util.List;

/** {@code .Capabilities}. */
public final class Capabilities {
    private static final GoType TYPE = GoType.of("*common.Capabilities", Kind.PTR);
    private static final GoType VERSION_SET = GoType.STRINGS.named("common.VersionSet");
    private static final Struct HELM_VERSION = new Struct.Plain(
            GoType.of("version.BuildInfo", Kind.STRUCT),
            List.of(
                    new Field("Version", "v4.2.0", "version"),
                    new Field("GitCommit", "", "git_commit"),
                    new Field("GitTreeState", "clean", "git_tree_state"),
                    new Field("GoVersion", "go1.26.3", "go_version"),
                    new Field("KubeClientVersion", "v1.36", "kube_client_version")));

    /** A group and its versions on each line, in Helm's order. */
    private static final String BUILT_IN = """
            admissionregistration.k8s.io v1 v1alpha1 v1beta1
            internal.apiserver.k8s.io v1alpha1
            apps v1 v1beta1 v1beta2
            authentication.k8s.io v1 v1alpha1 v1beta1
            authorization.k8s.io v1 v1beta1
            autoscaling v1 v2
            batch v1 v1beta1
            certificates.k8s.io v1 v1beta1 v1alpha1
            coordination.k8s.io v1alpha2 v1beta1 v1
            discovery.k8s.io v1 v1beta1
            events.k8s.io v1 v1beta1
            extensions v1beta1
            flowcontrol.apiserver.k8s.io v1 v1beta1 v1beta2 v1beta3
            networking.k8s.io v1 v1beta1
            node.k8s.io v1 v1alpha1 v1beta1
            policy v1 v1beta1
            rbac.authorization.k8s.io v1 v1beta1 v1alpha1
            resource.k8s.io v1 v1beta2 v1beta1 v1alpha3
            scheduling.k8s.io v1alpha2 v1beta1 v1
            storage.k8s.io v1beta1 v1 v1alpha1
            storagemigration.k8s.io v1beta1
            apiextensions.k8s.io v1beta1 v1""";

    private Capabilities() {}

    /** With no cluster to ask: what Helm 4.2.0 knows by itself, plus what the caller adds. */
    public static List<String> builtInApiVersionsAnd(List<String> extraApiVersions) {
        List<String> versions = new ArrayList<>(List.of("v1"));
        for (String line : GoString.split(BUILT_IN, "\n")) {
            List<String> words = GoString.split(line, " ");
            for (String version : words.subList(1, words.size())) {
                versions.add(words.get(0) + "/" + version);
            }
        }
        versions.addAll(extraApiVersions);
        return versions;
    }

    static Struct of(KubeVersion kubeVersion, List<String> versions) {
        return new Struct.Plain(
                TYPE,
                List.of(
                        new Field("KubeVersion", kubeVersion),
                        new Field("APIVersions", Slice.of(VERSION_SET, versions)),
                        new Field("HelmVersion", HELM_VERSION)));
    }

    static void register(FunctionTable table) {
        table.methodsOf(
                TYPE,
                methods -> methods.pure(
                        "Copy", Param.of(TYPE, Struct.class), original -> new Struct.Plain(TYPE, original.fields())));
        table.methodsOf(
                VERSION_SET,
                methods -> methods.pure(
                        "Has",
                        Param.of(VERSION_SET, Slice.class),
                        STRING,
                        (set, version) -> set.items().contains(version)));
        table.methodsOf(KubeVersion.TYPE, methods -> {
            Param<KubeVersion> receiver = Param.of(KubeVersion.TYPE, KubeVersion.class);
            methods.pure("String", receiver, KubeVersion::printed);
            methods.pure("GitVersion", receiver, KubeVersion::version);
        });
    }
}

package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Values;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.cluster.Cluster;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an upgrade, a rollback or drift would change, on a real cluster. */
class DiffsIT {
    private static final String TEMPLATES = """
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: {{ .Values.name }}
            data:
              colour: {{ .Values.colour }}
              size: large
            ---
            apiVersion: v1
            kind: List
            items:
              - {apiVersion: v1, kind: Secret, metadata: {name: login}, data: {blank: null}, stringData: {password: {{ .Values.password }} } }
            ---
            apiVersion: v1
            kind: Secret
            metadata: {name: early, annotations: {helm.sh/hook: pre-upgrade}}
            data: {password: {{ b64enc .Values.password }} }
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: check, annotations: {helm.sh/hook: test}}
            data: {colour: {{ .Values.colour }} }
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: web}
            spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 1
              paused: false
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}, annotations: null}
                spec:
                  containers:
                    - name: web
                      image: web:1
                      resources: {requests: {cpu: 0.5, memory: 1024Mi}}
                      {{- if .Values.sloppy }}
                      unknown: field
                      env: [{name: A, value: one}, {name: A, value: two}]
                      {{- end }}
            """;

    private static final String BAD_HOOK =
            "{apiVersion: v1, kind: Pod, metadata: {name: bad, annotations: {helm.sh/hook: pre-upgrade}}}";

    private static final DiffOptions STANDARD = DiffOptions.standard();

    @AutoClose
    private final Workspace work = new Workspace();

    private final Path kubeconfig = Cluster.shared().kubeconfig(Cluster.shared().newNamespace());

    @AutoClose
    private final Releases releases = Releases.builder(
                    ClusterAccess.builder().kubeconfig(kubeconfig).build())
            .build();

    @BeforeEach
    void writeChart() {
        work.set("KUBECONFIG", kubeconfig.toString());
        work.write("c/Chart.yaml", "apiVersion: v2\nname: c\nversion: 1.0.0\n");
        work.write("c/values.yaml", "name: settings\ncolour: red\npassword: opensesame\n");
        work.write("c/templates/all.yaml", TEMPLATES);
    }

    @Test
    void anUpgradeIsShownAndNotMade() {
        releases.install(install(""));

        assertThat(diff(STANDARD, upgrade(""))).isEmpty();
        assertThat(diff(STANDARD, upgrade("colour=blue")))
                .containsExactly("ConfigMap settings CHANGED", "-  colour: red", "+  colour: blue");
        assertThat(diff(STANDARD.tests(true), upgrade("name=other,colour=blue")))
                .filteredOn(line -> line.startsWith("ConfigMap"))
                .containsExactly("ConfigMap check CHANGED", "ConfigMap settings REMOVED", "ConfigMap other ADDED");
        assertThat(releases.find("r").orElseThrow().revision()).isEqualTo(1);
        assertThat(drift()).isEmpty();
    }

    @Test
    void anUpgradeRendersAsTheRealOneWould() {
        releases.install(install("colour=green"));
        assertThat(diff(STANDARD, upgrade(""))).isEmpty();
        assertThat(diff(STANDARD, upgrade("a=b").earlierValues(Upgrade.EarlierValues.REUSE)))
                .isEmpty();
        assertThat(diff(STANDARD, upgrade("").earlierValues(Upgrade.EarlierValues.RESET)))
                .contains("+  colour: red");

        work.write("c/templates/new.yaml", """
                apiVersion: example.com/v1
                kind: Widget
                metadata: {name: w}
                seen: {{ .Release.Revision }} {{ (lookup "v1" "ConfigMap" .Release.Namespace "settings").data.colour }}
                told: {{ .Capabilities.KubeVersion }} {{ .Capabilities.APIVersions.Has "x/v1" }}
                """);
        assertThatThrownBy(() -> diff(STANDARD, upgrade("")))
                .isInstanceOf(ReleaseException.class)
                .hasMessageContaining("no matches for kind \"Widget\"");
        assertThat(diff(STANDARD.validate(false).kubeVersion("1.20.1").apiVersions(List.of("x/v1")), upgrade("")))
                .contains("Widget w ADDED", "+seen: 2 green", "+told: v1.20.1 true");
    }

    @Test
    void styleCanBeIgnored() {
        releases.install(install(""));
        work.write("c/templates/all.yaml", TEMPLATES.replace("\n  size", "\r\n  size"));

        assertThat(diff(STANDARD, upgrade(""))).contains("+  colour: red\r");
        assertThat(diff(STANDARD.stripCarriageReturns(true), upgrade(""))).isEmpty();
        assertThat(diff(STANDARD.normalize(true), upgrade(""))).isEmpty();
    }

    @Test
    void aReleaseThatIsNotThereIsAllNew() {
        assertThat(releases.diffs(STANDARD).upgrade(upgrade("").installIfAbsent(true)))
                .hasSize(5)
                .allMatch(difference -> difference.kind() == Difference.Kind.ADDED);
        assertThat(releases.find("r")).isEmpty();
    }

    @Test
    void secretsAreMaskedUnlessAskedFor() {
        releases.install(install(""));
        List<String> masked = diff(STANDARD, upgrade("password=swordfish"));

        assertThat(masked)
                .contains("Secret login CHANGED", "Secret early CHANGED")
                .containsSequence("-  password: '-------- # (10 bytes)'", "+  password: '++++++++ # (9 bytes)'");
        assertThat(masked.toString()).doesNotContain("opensesame", "swordfish", "b3BlbnNlc2FtZQ", "c3dvcmRmaXNo");
        assertThat(diff(STANDARD.showSecrets(true), upgrade("password=swordfish"))
                        .toString())
                .contains("swordfish", "c3dvcmRmaXNo");
        assertThat(diff(STANDARD.hooks(false), upgrade("password=swordfish"))).doesNotContain("Secret early CHANGED");
    }

    @Test
    void revisionsAreComparedInEitherDirection() {
        Release first = releases.install(install(""));
        Release second = releases.upgrade(upgrade("colour=blue"));
        Diffs diffs = releases.diffs(STANDARD);

        assertThat(changedLines(diffs.between(first, second))).containsSequence("-  colour: red", "+  colour: blue");
        assertThat(changedLines(diffs.between(second, first))).containsSequence("-  colour: blue", "+  colour: red");
        assertThat(diffs.between(second, first))
                .isEqualTo(diffs.rollback(Rollback.of("r").to(1)))
                .isEqualTo(diffs.rollback(Rollback.of("r")));
        assertThat(diffs.between(second, second)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"server-side", "client-side", "sloppy", "helm3"})
    void driftIsWhatDiffersInTheFieldsOfTheManifest(String how) {
        switch (how) {
            case "server-side" -> releases.install(install(""));
            case "client-side" -> releases.install(install("").applyMethod(ApplyMethod.CLIENT_SIDE));
            case "sloppy" -> releases.install(install("sloppy=true").applyMethod(ApplyMethod.CLIENT_SIDE));
            default -> work.succeed(Programs.helm3(), "install r c --disable-openapi-validation");
        }
        assertThat(drift()).isEmpty();

        kubectl("annotate deployment/web secret/login foreign=note --field-manager operator");
        kubectl("set env deployment/web FOREIGN=1 --field-manager operator");
        kubectl("rollout restart deployment/web");
        assertThat(drift()).isEmpty();

        kubectl("scale deployment/web --replicas 3");
        kubectl("delete configmap/settings");
        kubectl("patch secret/login -p {\"stringData\":{\"password\":\"swordfish\"},\"immutable\":true}");
        kubectl("patch service/web --type json -p [{\"op\":\"replace\",\"path\":\"/spec/ports/0/port\",\"value\":81}]");
        List<Difference> drift = drift();
        assertThat(changedLines(drift))
                .startsWith(
                        "Secret login CHANGED",
                        "-  password: '-------- # (10 bytes)'",
                        "+  password: '++++++++ # (9 bytes)'",
                        "+immutable: true",
                        "Deployment web CHANGED",
                        "-  replicas: 1",
                        "+  replicas: 3",
                        "Service web CHANGED",
                        "-    port: 80",
                        "+    port: 81",
                        "ConfigMap settings REMOVED");
        assertThat(drift.toString()).doesNotContainIgnoringCase("foreign", "managedFields", "status");
        assertThat(drift()).as("nothing was repaired").isEqualTo(drift);
    }

    @ParameterizedTest
    @CsvSource({"pintle, true", "pintle, false", "helm, true", "helm, false"})
    void driftIsAlsoWhatAPersonHasAdded(String tool, boolean serverSide) {
        if (tool.equals("helm")) {
            work.succeed(
                    Programs.named("helm"), "install r c --disable-openapi-validation --server-side=" + serverSide);
        } else {
            releases.install(install("").applyMethod(serverSide ? ApplyMethod.SERVER_SIDE : ApplyMethod.CLIENT_SIDE));
        }
        kubectl("set env deployment/web MINE=1");
        kubectl("set env deployment/web INJECTED=1 --field-manager operator");
        kubectl("patch deployment/web -p {\"spec\":{\"revisionHistoryLimit\":3}}");
        kubectl("patch secret/login -p {\"stringData\":{\"token\":\"swordfish\"}}");
        kubectl("label service/web team=blue");
        kubectl("patch service/web -p {\"spec\":{\"ports\":[{\"name\":\"admin\",\"port\":81}]}}");
        work.write("more.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {shape: round}");
        kubectl("apply -f more.yaml");

        List<Difference> drift = drift();
        assertThat(changedFields(drift))
                .containsExactly(
                        "Secret [data, token]: null -> ++++++++ # (9 bytes)",
                        "ConfigMap [data, shape]: null -> round",
                        "Deployment [spec, revisionHistoryLimit]: 10 -> 3",
                        "Deployment [spec, template, spec, containers, 0, env, 0]: null -> {name=MINE, value=1}",
                        "Service [metadata, labels, team]: null -> blue",
                        "Service [spec, ports, 0]: null -> {name=admin, protocol=TCP, port=81, targetPort=81}");
        assertThat(drift.toString()).doesNotContain("INJECTED", "swordfish", "c3dvcmRmaXNo");
        assertThat(drift()).as("nothing was taken out").isEqualTo(drift);
    }

    @Test
    void whatWouldStayIsKeptAndNotRemoved() {
        releases.install(install(""));
        work.write("c/templates/more.yaml", """
                {{- if .Values.more }}
                {apiVersion: v1, kind: Secret, metadata: {name: marked, annotations: {helm.sh/resource-policy: keep}}}
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {name: marked-later}}
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {name: plain}}
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: {{ .Release.Namespace }}-data}}
                {{- end }}
                """);
        releases.upgrade(upgrade("more=true"));
        kubectl("annotate configmap/marked-later helm.sh/resource-policy=keep");
        Upgrade dropping = upgrade("more=false");

        List<Difference> differences = releases.diffs(STANDARD).upgrade(dropping);
        assertThat(differences)
                .extracting(each -> each.object().kind() + " " + each.kind() + " "
                        + each.keepReason().orElse(null))
                .containsExactly(
                        "ConfigMap REMOVED null",
                        "Secret KEPT RESOURCE_POLICY",
                        "ConfigMap KEPT RESOURCE_POLICY",
                        "Namespace KEPT HOLDS_DATA");
        assertThat(releases.diffs(STANDARD.validate(false)).upgrade(dropping)).isEqualTo(differences);
        assertThat(releases.diffs(STANDARD).rollback(Rollback.of("r"))).isEqualTo(differences);
        for (DiffOptions options : List.of(STANDARD, STANDARD.validate(false))) {
            assertThat(diff(options, dropping.deleteData(true))).anyMatch(line -> line.matches("Namespace .* REMOVED"));
        }
    }

    @Test
    void whatOnlyAnEarlierRevisionListsIsRemovedToo() {
        releases.install(install(""));
        work.write("c/templates/bad.yaml", BAD_HOOK);
        assertThatThrownBy(() -> releases.upgrade(upgrade("name=second"))).isInstanceOf(ReleaseException.class);
        work.write("c/templates/bad.yaml", "");

        assertThat(diff(STANDARD, upgrade("name=third")))
                .contains("ConfigMap settings REMOVED", "ConfigMap third ADDED");
    }

    @ParameterizedTest
    @EnumSource(
            value = ApplyMethod.class,
            names = {"SERVER_SIDE", "CLIENT_SIDE"})
    void theLiveObjectsShowWhatTheUpgradeGoesOnToChange(ApplyMethod method) {
        Diffs live = releases.diffs(STANDARD.liveObjects(true));
        assertThat(live.upgrade(upgrade("").installIfAbsent(true)))
                .hasSize(5)
                .allMatch(each -> each.kind() == Difference.Kind.ADDED);
        releases.install(install("").applyMethod(method));
        // The first client-side patch removes the Secret's null key, which the install has stored as empty.
        releases.upgrade(upgrade(""));
        assertThat(live.upgrade(upgrade(""))).isEmpty();

        kubectl("scale deployment/web --replicas 3");
        kubectl("set env deployment/web STAYS=1");
        kubectl("annotate secret/login copy=opensesame");
        kubectl("delete service/web");
        Upgrade request = upgrade("password=swordfish,name=other").forceConflicts(method == ApplyMethod.SERVER_SIDE);
        List<Difference> differences = live.upgrade(request);
        assertThat(changedFields(differences))
                .containsExactly(
                        "Secret [data, password]: -------- # (10 bytes) -> ++++++++ # (9 bytes)",
                        "Secret [data, password]: -------- # (10 bytes) -> ++++++++ # (9 bytes)",
                        "Deployment [spec, replicas]: 3 -> 1");
        assertThat(changedLines(differences))
                .contains(
                        "Secret early CHANGED",
                        "ConfigMap settings REMOVED",
                        "ConfigMap other ADDED",
                        "Service web ADDED");
        assertThat(differences.toString())
                .doesNotContain("STAYS", "opensesame", "swordfish", "b3BlbnNlc2FtZQ", "c3dvcmRmaXNo");

        releases.upgrade(request);
        assertThat(live.upgrade(request)).isEmpty();
        assertThat(changedLines(live.rollback(Rollback.of("r"))))
                .contains("Secret login CHANGED", "ConfigMap other REMOVED")
                .doesNotContain("Deployment web CHANGED");
    }

    @Test
    void aFailedRevisionHasWorkLeftThoughTheLiveObjectsAgree() {
        work.write("c/templates/bad.yaml", BAD_HOOK.replace("pre-upgrade", "post-install"));
        assertThatThrownBy(() -> releases.install(install("").preflight(false))).isInstanceOf(ReleaseException.class);

        assertThat(diff(STANDARD.liveObjects(true), upgrade(""))).contains("ConfigMap settings ADDED");
    }

    @Test
    void crdsAreComparedWithTheClusters() {
        String crd = """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: gadgets.diff.example.com}
                spec:
                  group: diff.example.com
                  scope: Namespaced
                  names: {plural: gadgets, kind: Gadget}
                  versions:
                    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: old}}}
                """;
        work.write("c/crds/gadget.yaml", crd);
        DiffOptions withCrds = STANDARD.crds(true);
        for (DryRun dryRun : List.of(DryRun.CLIENT, DryRun.SERVER)) {
            assertThat(diff(withCrds, upgrade("").installIfAbsent(true).dryRun(dryRun)))
                    .contains("CustomResourceDefinition gadgets.diff.example.com ADDED");
        }
        releases.install(install(""));
        assertThat(diff(withCrds, upgrade(""))).isEmpty();

        work.write("c/crds/gadget.yaml", crd.replace("old", "new"));
        assertThat(diff(STANDARD, upgrade(""))).isEmpty();
        assertThat(changedFields(releases.diffs(withCrds).upgrade(upgrade(""))))
                .containsExactly(
                        "CustomResourceDefinition [spec, versions, 0, schema, openAPIV3Schema, description]: old -> new");
        releases.upgrade(upgrade("").upgradeCrds(true));
        assertThat(diff(withCrds, upgrade(""))).isEmpty();
    }

    @Test
    void aPersonWhoWritesOnlyDefaultsHasAddedNothing() {
        work.write("c/templates/claim.yaml", """
                apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {name: data}
                spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
                """);
        releases.install(install(""));
        work.write(
                "claim.json",
                work.succeed(Programs.named("kubectl"), "get pvc/data -o json").text());
        kubectl("apply --server-side --force-conflicts -f claim.json");
        work.write(
                "web.json",
                work.succeed(Programs.named("kubectl"), "get deployment/web service/web -o json")
                        .text());
        kubectl("replace --force -f web.json");

        assertThat(drift()).isEmpty();
    }

    private static List<String> changedFields(List<Difference> differences) {
        return differences.stream()
                .flatMap(difference -> difference.fields().stream()
                        .map(field -> difference.object().kind() + " " + field.path() + ": " + field.before() + " -> "
                                + field.after()))
                .toList();
    }

    private Install install(String assignments) {
        return Install.of("r", Chart.load(work.path("c")))
                .values(Values.builder().set(assignments).build());
    }

    private Upgrade upgrade(String assignments) {
        return Upgrade.of("r", Chart.load(work.path("c")))
                .values(Values.builder().set(assignments).build());
    }

    private List<String> diff(DiffOptions options, Upgrade request) {
        return changedLines(releases.diffs(options).upgrade(request));
    }

    private List<Difference> drift() {
        return releases.diffs(STANDARD).drift("r");
    }

    /** For each object a heading, such as {@code Secret login CHANGED}, and then its removed and added lines. */
    private static List<String> changedLines(List<Difference> differences) {
        List<String> lines = new ArrayList<>();
        for (Difference difference : differences) {
            lines.add(difference.object().kind() + " " + difference.object().name() + " " + difference.kind());
            difference.lines().stream()
                    .filter(line -> line.mark() != Difference.Mark.KEPT)
                    .forEach(line -> lines.add((line.mark() == Difference.Mark.ADDED ? "+" : "-") + line.text()));
        }
        return lines;
    }

    private void kubectl(String command) {
        work.succeed(Programs.named("kubectl"), command);
    }
}

package dev.pintle.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.Chart;
import dev.pintle.testbed.cluster.Fault;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** What a plan lists, and that the run keeps to it. */
class PlanIT {
    private static final Chart CHART = Fixture.chart("""
            {{- range .Values.maps }}
            ---
            {apiVersion: v1, kind: ConfigMap, metadata: {name: {{ . }}}}
            {{- end }}
            {{- if .Values.claim }}
            ---
            {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
            {{- end }}
            {{- if .Values.broken }}
            ---
            {apiVersion: v1, kind: Service, metadata: {name: broken}}
            {{- end }}
            """);

    private static final Chart WEB = Fixture.chart("""
            apiVersion: v1
            kind: Secret
            metadata: {name: login}
            stringData: {password: {{ .Values.password | default "first-password" }}}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec:
                  containers:
                  - name: web
                    image: web:{{ .Values.tag }}
                    resources: {limits: {cpu: 0.5, memory: 1024Mi}}
                    env:
                    - {name: URL, value: "db/{{ .Values.password | default "first-password" }}"}
                    - {name: API_TOKEN, value: "token-{{ .Values.password }}"}
            """);

    @AutoClose
    private final LiveRelease release = new LiveRelease();

    private final Releases releases = release.releases;

    @Test
    void listsEveryObjectAndWritesNothing() {
        releases.upgrade(upgrade("maps={stays,dropped},claim=true"));
        assertThatThrownBy(() -> releases.upgrade(
                        upgrade("maps={stays,orphan},broken=true").preflight(false)))
                .isInstanceOf(ReleaseException.class);
        Upgrade next = upgrade("maps={stays,new}");

        assertThat(release.requestsOf(() -> assertThat(release.plan(next))
                        .containsExactlyInAnyOrder(
                                "Unchanged stays", "Create new", "Delete dropped", "Delete orphan", "Keep data")))
                .allMatch(request -> request.method().equals("GET") || LiveRelease.isDryRun(request));
        assertThat(releases.plan(next).steps(ReleasePlan.Delete.class))
                .filteredOn(ReleasePlan.Delete::isOrphan)
                .map(step -> step.object().name())
                .containsExactly("orphan");
        assertThat(release.writesOf(() -> releases.upgrade(next)))
                .containsExactlyInAnyOrder(
                        "PATCH configmaps/new", "DELETE configmaps/dropped", "DELETE configmaps/orphan");
    }

    @ParameterizedTest
    @EnumSource(ApplyMethod.class)
    void showsAHandEditThatWouldBeOverwrittenAndNoDefault(ApplyMethod method) {
        Upgrade same = LiveRelease.to(WEB, "tag=1").applyMethod(method);
        releases.upgrade(same);
        assertThat(releases.plan(same).changesObjects()).isFalse();

        editImageByHand();

        ReleasePlan.Change change = releases.plan(same.forceConflicts(method == ApplyMethod.SERVER_SIDE))
                .steps(ReleasePlan.Change.class)
                .get(0);
        assertThat(change.fields())
                .containsExactly(new ReleasePlan.FieldChange(
                        "spec.template.spec.containers[web].image", "edited", "web:1", List.of()));
        assertThat(change.restartsPods()).isTrue();
    }

    @Test
    void manyObjectsAreListedOrElseReadOneByOne() {
        Upgrade same =
                upgrade(IntStream.range(0, 120).mapToObj(i -> "m" + i).collect(Collectors.joining(",", "maps={", "}")));
        releases.upgrade(same);
        release.cluster.api().delete(release.path("configmaps/m7"));
        Runnable plan = () -> assertThat(release.plan(same))
                .hasSize(120)
                .filteredOn(step -> !step.startsWith("Unchanged"))
                .containsExactly("Create m7");

        assertThat(release.requestsOf(plan)).hasSizeLessThan(20);
        release.proxy.inject(
                request -> request.path().endsWith("/configmaps"), 9, Fault.refusal(403, "Forbidden", "no list"));
        assertThat(release.requestsOf(plan)).hasSizeGreaterThan(120);
    }

    @Test
    void namesTheOtherManagerOfAField() {
        releases.upgrade(LiveRelease.to(WEB, "tag=1"));
        editImageByHand();

        assertThat(release.plan(LiveRelease.to(WEB, "tag=2")))
                .contains("Reject web spec.template.spec.containers[web].image is managed by a-person");
    }

    @Test
    void aMoveToServerSideApplyConflictsWithNobody() {
        releases.upgrade(LiveRelease.to(WEB, "tag=1").applyMethod(ApplyMethod.CLIENT_SIDE));

        assertThat(release.plan(LiveRelease.to(WEB, "tag=2").applyMethod(ApplyMethod.SERVER_SIDE)))
                .containsExactly("Unchanged login", "Change web spec.template.spec.containers[web].image");
    }

    @Test
    void estimatesTheSameFieldsWithoutDryRuns() {
        releases.upgrade(LiveRelease.to(WEB, "tag=1"));
        Upgrade next = LiveRelease.to(WEB, "tag=2,password=second-password");
        List<String> checked = release.plan(next);

        release.proxy.inject(LiveRelease::isDryRun, 99, Fault.refusal(403, "Forbidden", "not allowed"));

        assertThat(release.plan(next)).isEqualTo(checked);
        assertThat(releases.plan(next).steps())
                .allMatch(step -> step.unchecked().isPresent());
    }

    @Test
    void showsNoNodePortThatTheDryRunHasMadeUp() {
        Chart service = Fixture.chart(
                "{apiVersion: v1, kind: Service, metadata: {name: s}, spec: {type: {{ .Values.type }}, ports: [{port: 80}]}}");
        releases.upgrade(LiveRelease.to(service, "type=ClusterIP"));

        assertThat(release.plan(LiveRelease.to(service, "type=NodePort")))
                .containsExactly("Change s spec.externalTrafficPolicy spec.type");
    }

    @Test
    void masksASecretWhereverItTurnsUp() {
        releases.upgrade(LiveRelease.to(WEB, "tag=1"));

        assertThat(releases.plan(LiveRelease.to(WEB, "tag=1,password=second-password"))
                        .toString())
                .contains("data.password", "db/***", "env[API_TOKEN].value")
                .doesNotContain(
                        "-password", "token-", Base64.getEncoder().encodeToString("first-password".getBytes(UTF_8)));
    }

    @Test
    void anObjectIsJudgedAgainJustBeforeItIsDeleted() {
        releases.upgrade(upgrade("maps={kept-before,kept-after,dropped}"));
        setPolicy("kept-before", "\"keep\"");
        release.proxy.before(
                request -> request.method().equals("PATCH") && request.path().endsWith("/new"), () -> {
                    setPolicy("kept-before", "null");
                    setPolicy("kept-after", "\"keep\"");
                });

        releases.upgrade(upgrade("maps={new}"));

        assertThat(Stream.of("kept-before", "kept-after", "dropped", "new")
                        .filter(name -> release.exists("configmaps/" + name)))
                .containsExactly("kept-after", "new");
    }

    @Test
    void aDryRunChecksTheSecretsThatItHides() {
        Chart secret = Fixture.chart("{apiVersion: v1, kind: Secret, metadata: {name: hidden}, dta: {}}");

        assertThatThrownBy(() -> releases.install(
                        Install.of("r", secret).dryRun(DryRun.SERVER).hideSecrets(true)))
                .hasMessageContaining("Secret/hidden: dta is not a known field");
    }

    private void editImageByHand() {
        JsonNode containers =
                release.cluster.api().get(release.path("deployments/web")).at("/spec/template/spec/containers");
        release.cluster
                .api()
                .as("a-person")
                .patch(
                        release.path("deployments/web"),
                        "{\"spec\": {\"template\": {\"spec\": {\"containers\": "
                                + containers.toString().replace("web:1", "edited") + "}}}}");
    }

    private void setPolicy(String name, String json) {
        release.cluster
                .api()
                .patch(
                        release.path("configmaps/" + name),
                        "{\"metadata\": {\"annotations\": {\"helm.sh/resource-policy\": " + json + "}}}");
    }

    private static Upgrade upgrade(String values) {
        return LiveRelease.to(CHART, values);
    }
}

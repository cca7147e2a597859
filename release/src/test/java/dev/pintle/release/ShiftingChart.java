package dev.pintle.release;

import dev.pintle.chart.Chart;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.testbed.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A chart whose values add and drop claims, objects, keys and ports, and the means to compare a cluster with it. */
final class ShiftingChart {
    private static final List<String> SWITCHES =
            List.of("claimA", "claimB", "extraA", "extraB", "key", "secretKey", "tcp", "udp", "recreate");

    private static final String TEMPLATE = """
            {{- range $name, $on := dict "a" .Values.claimA "b" .Values.claimB }}{{ if $on }}
            ---
            apiVersion: v1
            kind: PersistentVolumeClaim
            metadata: {name: {{ $name }}}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
            {{- end }}{{ end }}
            {{- range $name, $on := dict "a" .Values.extraA "b" .Values.extraB }}{{ if $on }}
            ---
            {apiVersion: v1, kind: ConfigMap, metadata: {name: {{ $name }}}}
            {{- end }}{{ end }}
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: settings}
            data: {edition: {{ .Values.edition }}{{ if .Values.key }}, optional: x{{ end }}}
            ---
            apiVersion: v1
            kind: Secret
            metadata: {name: login}
            stringData: {user: {{ .Values.edition }}{{ if .Values.secretKey }}, optional: x{{ end }}}
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: dns}
            spec:
              ports:
                {{- if .Values.tcp }}
                - {name: tcp, port: 53, protocol: TCP}
                {{- end }}
                - {name: web, port: {{ .Values.rejected | default false | ternary 99999 80 }}, protocol: TCP}
                {{- if .Values.udp }}
                - {name: udp, port: 53, protocol: UDP}
                {{- end }}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 0
              {{- if .Values.recreate }}
              strategy: {type: Recreate}
              {{- end }}
              selector: {matchLabels: {app: web}}
              template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: {{ .Values.edition }}}]}}
            {{- with .Values.failsAt }}
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: hook, annotations: {helm.sh/hook: "{{ . }}-install,{{ . }}-upgrade", testbed/fate: fail}}
            spec: {restartPolicy: Never, containers: [{name: c, image: c}]}
            {{- end }}
            """;

    private final Fixture fixture;
    private final Path path;
    private final Chart chart;

    ShiftingChart(Fixture fixture, Scratch folder) {
        folder.write("chart/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        folder.write("chart/templates/all.yaml", TEMPLATE);
        this.fixture = fixture;
        this.path = folder.path().resolve("chart");
        this.chart = Chart.load(path);
    }

    Chart chart() {
        return chart;
    }

    Path path() {
        return path;
    }

    /** As {@code --set} takes them. */
    String values(Random random) {
        return SWITCHES.stream().map(name -> name + "=" + random.nextBoolean()).collect(Collectors.joining(","))
                + ",edition=e" + random.nextInt(3);
    }

    /** More values, with which a rollout fails before, while or after it applies the objects. */
    String failure(Random random) {
        return List.of(",failsAt=pre", ",rejected=true", ",failsAt=post").get(random.nextInt(3));
    }

    /** The UIDs of the claims that are not being deleted. */
    Set<String> claimIds() {
        return live("persistentvolumeclaims")
                .map(claim -> claim.text("metadata", "uid"))
                .collect(Collectors.toSet());
    }

    /** One fact for each object, key and port of the release in the cluster. */
    Set<String> liveFacts() {
        Set<String> facts = new TreeSet<>();
        for (String kind : List.of("PersistentVolumeClaim", "ConfigMap", "Secret", "Service")) {
            live(kind.toLowerCase(Locale.ROOT) + "s")
                    .filter(object -> object.at("metadata", "annotations", "meta.helm.sh/release-name")
                            .isPresent())
                    .forEach(object -> addFacts(object.with("kind", kind), facts));
        }
        return facts;
    }

    Set<String> factsOf(Release release) {
        Set<String> facts = new TreeSet<>();
        ManifestReader.documents(release.manifest()).stream()
                .filter(object -> !object.text("kind").equals("Deployment"))
                .forEach(object -> addFacts(object, facts));
        return facts;
    }

    private static void addFacts(JsonValue object, Set<String> facts) {
        String name = object.text("kind") + "/" + object.text("metadata", "name");
        facts.add(name);
        Stream.of("data", "stringData")
                .flatMap(field -> object.fields(field).keySet().stream())
                .forEach(key -> facts.add(name + " " + key));
        object.items("spec", "ports")
                .forEach(port -> facts.add(
                        name + " " + port.text("name") + " " + port.at("port").value() + "/" + port.text("protocol")));
    }

    private Stream<JsonValue> live(String resource) {
        return Json.read(fixture.cluster.api().text(fixture.path(resource))).items("items").stream()
                .filter(object -> !object.at("metadata", "deletionTimestamp").isPresent());
    }
}

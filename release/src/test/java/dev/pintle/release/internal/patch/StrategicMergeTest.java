package dev.pintle.release.internal.patch;

import static dev.pintle.release.internal.patch.Terse.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected patches of the first table are those that Helm 4.2.0 sends for the same pod specs. */
class StrategicMergeTest {
    private static final OpenApiSchemas API = OpenApiSchemas.of(json("""
            {components: {schemas: {
              Spec: {
                x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Spec}],
                properties: {
                  containers: {x-kubernetes-patch-strategy: merge, x-kubernetes-patch-merge-key: name,
                               items: {allOf: [{$ref: #/components/schemas/Container}]}},
                  hostAliases: {x-kubernetes-patch-strategy: merge, x-kubernetes-patch-merge-key: ip},
                  volumes: {x-kubernetes-patch-strategy: "merge,retainKeys", x-kubernetes-patch-merge-key: name},
                  finalizers: {x-kubernetes-patch-strategy: merge},
                  strategy: {x-kubernetes-patch-strategy: retainKeys},
                  selector: {x-kubernetes-patch-strategy: replace},
                  children: {additionalProperties: {$ref: #/components/schemas/Spec}},
                  labels: {additionalProperties: {}},
                  loop: {$ref: #/components/schemas/Loop}}},
              Container: {
                properties: {ports: {x-kubernetes-patch-strategy: merge, x-kubernetes-patch-merge-key: containerPort,
                                     x-kubernetes-list-map-keys: [containerPort, protocol],
                                     items: {properties: {protocol: {default: TCP}}}}}},
              Loop: {allOf: [{$ref: #/components/schemas/Loop}]}}}}
            """));
    private static final MergeSchema SCHEMA = API.schemaOf("", "v1", "Spec").orElseThrow();

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            nothing changes | {priority: 1} | {priority: 1} | {priority: 1.0, hostname: h} | {}
            drift is undone | {priority: 1} | {priority: 1} | {priority: 2} | {priority: 1}
            a dropped field | {hostname: h} | {} | {} | {hostname: null}
            a null is sent | {} | {hostname: null} | {} | {hostname: null}
            empty and absent | {} | {nodeSelector: {}, volumes: []} | {} | {nodeSelector: {}, volumes: []}
            foreign keys stay | {nodeSelector: {a: x}} | {nodeSelector: {b: x}} | {nodeSelector: {a: x, c: x}} \
                | {nodeSelector: {a: null, b: x}}
            an absent object | {nodeSelector: {a: x}} | {nodeSelector: {b: x}} | {} | {nodeSelector: {a: null, b: x}}
            a plain list | {} | {tolerations: [{key: a}]} | {tolerations: [{key: a}, {key: b}]} \
                | {tolerations: [{key: a}]}
            a first item | {} | {containers: [{name: a}]} | {} | {containers: [{name: a}]}
            a foreign item | {} | {containers: [{name: a}]} | {containers: [{name: a}, {name: z}]} \
                | {$setElementOrder/containers: [{name: a}]}
            a changed item | {} | {containers: [{name: a, image: j}]} | {containers: [{name: a, image: i, tty: true}]} \
                | {containers: [{name: a, image: j}], $setElementOrder/containers: [{name: a}]}
            a replaced item | {containers: [{name: a}]} | {containers: [{name: b}]} | {containers: [{name: a}]} \
                | {containers: [{name: b}, {name: a, $patch: delete}], $setElementOrder/containers: [{name: b}]}
            an emptied list | {containers: [{name: a}]} | {containers: []} | {containers: [{name: a}]} \
                | {containers: [{name: a, $patch: delete}]}
            a new order | {} | {volumes: [{name: b}, {name: a}]} | {volumes: [{name: a}, {name: b}]} \
                | {$setElementOrder/volumes: [{name: b}, {name: a}]}
            another source | {} | {volumes: [{name: a, secret: {}}]} | {volumes: [{name: a, emptyDir: {}}]} \
                | {volumes: [{name: a, secret: {}, $retainKeys: [name, secret]}], $setElementOrder/volumes: [{name: a}]}
            a key twice, unchanged | {} | {hostAliases: [{ip: a, hostnames: [x]}, {ip: a}]} \
                | {hostAliases: [{ip: a, hostnames: [x]}, {ip: a}]} | {}
            """)
    void podSpecs(String name, String original, String modified, String live, String patch) {
        assertThat(threeWay(original, modified, live)).as(name).isEqualTo(json(patch));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {finalizers: [a, b]} | {finalizers: [b, c]} | {finalizers: [a, b, z]} \
                | {finalizers: [c], $deleteFromPrimitiveList/finalizers: [a], $setElementOrder/finalizers: [b, c]}
            {} | {finalizers: [a, b]} | {finalizers: [b, a]} | {}
            {} | {finalizers: [b, a]} | {finalizers: [b, a]} | {$setElementOrder/finalizers: [b, a]}
            {} | {strategy: {type: R}} | {strategy: {type: R, rollingUpdate: {}}} | {strategy: {$retainKeys: [type]}}
            {} | {strategy: {type: R}} | {strategy: {type: R}} | {}
            {} | {strategy: {}} | {strategy: {type: R}} | {}
            {selector: {a: x}} | {selector: {b: x}} | {selector: {b: x}} | {selector: {b: x}}
            {} | {children: {x: {finalizers: [a]}}} | {children: {x: {finalizers: [a, z]}}} \
                | {children: {x: {$setElementOrder/finalizers: [a]}}}
            {} | {loop: {a: [x]}} | {loop: {a: [x, y]}} | {loop: {a: [x]}}
            """)
    void otherStrategiesAndReferences(String original, String modified, String live, String patch) {
        assertThat(threeWay(original, modified, live)).isEqualTo(json(patch));
    }

    @Test
    void anItemWithoutItsKeyIsRefusedOnceThereIsAListToMergeWith() {
        String keyless = "{containers: [{tty: true, args: [a, null]}]}";
        assertThat(threeWay("{}", keyless, "{}")).isEqualTo(json(keyless));
        assertThatThrownBy(() -> threeWay("{}", keyless, "{containers: [{name: a}]}"))
                .isInstanceOf(OperationFailure.class)
                .hasMessage("map: map[args:[a <nil>] tty:true] does not contain declared merge key: name");
    }

    /** Each column has a container's ports, as number, protocol and other fields. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            UDP is added     | 53               | 53; 80; 53 UDP       | 53 TCP            | 53 TCP; 80; 53 UDP
            TCP is dropped   | 53; 53 UDP       | 53 UDP               | 53 TCP; 53 UDP    | 53 UDP
            one is renamed   | 53; 53 UDP name  | 53 TCP name; 53 UDP  | 53 TCP; 53 UDP name | 53 TCP name; 53 UDP
            additions stay   | 53; 53 UDP       | 53                   | 53 TCP hostIP; 53 UDP; 9 TCP | 53 TCP hostIP; 9 TCP
            a foreign twin   | 80               | 80; 53               | 80 TCP; 53 UDP    | 80 TCP; 53 UDP; 53
            a repeat is gone | 53 TCP; 53 TCP name | 53 TCP            | 53 TCP; 53 TCP name | 53 TCP
            """)
    void itemsThatShareAMergeKeyAreSentAsAWholeList(
            String name, String original, String modified, String live, String merged) {
        JsonValue pinned = withPorts(live).withAt("7", "metadata", "resourceVersion");
        ClientSidePatch patch =
                ClientSidePatch.of(applied(withPorts(original)), withPorts(modified), pinned, Optional.of(SCHEMA));
        assertThat(patch.contentType()).isEqualTo("application/merge-patch+json");
        assertThat(patch.body()).as(name).isEqualTo(withPorts(merged).withAt("7", "metadata", "resourceVersion"));
    }

    private static JsonValue withPorts(String ports) {
        return json("{containers: [{name: a, ports: ["
                + ports.replaceAll("\\d+", "{containerPort: $0")
                        .replaceAll(" (TCP|UDP)", ", protocol: $1")
                        .replaceAll(" (name|hostIP)", ", $1: x")
                        .replace(";", "},")
                + "}]}]}");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            it arrived | {hostname: h} | {} | {hostname: h} | {} | {hostname: null}
            somebody else's | {hostname: h} | {} | {hostname: other} | {} | {}
            respelt | {cpu: 0.5} | {} | {cpu: 500m} | {"f:cpu": {}} | {cpu: null}
            with defaults | {probe: {port: 1}} | {} | {probe: {port: 1, scheme: x}} | {"f:probe": {}} | {probe: null}
            others' keys | {labels: {a: x, b: x}} | {} | {labels: {a: x, c: x}} | {} | {labels: {a: null}}
            none of its keys | {labels: {a: x}} | {} | {labels: {c: x}} | {"f:labels": {}} | {}
            an item | {containers: [{name: a, tty: true}, {name: b}]} | {containers: [{name: a}]} \
                | {containers: [{name: a, tty: true}, {name: b}]} | {} \
                | {containers: [{name: a, tty: null}, {name: b, $patch: delete}], $setElementOrder/containers: [{name: a}]}
            an item with no key | {containers: [{name: a}, {tty: true}]} | {containers: [{name: a}]} \
                | {containers: [{name: a}]} | {} | {}
            """)
    void ofAFailedRevisionOnlyWhatArrivedIsRemoved(
            String name, String failed, String modified, String live, String owned, String patch) {
        EarlierManifests earlier = applied(json(modified)).plus(json(failed), false);
        JsonValue managed = json(live)
                .with(
                        "metadata",
                        json("{managedFields: [{manager: helm, operation: Update, fieldsV1: " + owned + "}]}"));
        assertThat(ClientSidePatch.of(earlier, json(modified), managed, Optional.of(SCHEMA))
                        .body())
                .as(name)
                .isEqualTo(json(patch));
    }

    @Test
    void aCustomResourceGetsOnlyWhatSomeRevisionHadDifferently() {
        JsonValue chart = json("{token: none, size: 1, zone: a}");
        EarlierManifests earlier = applied(chart).plus(json("{token: none, size: 2, extra: x}"), false);
        assertThat(ClientSidePatch.of(earlier, chart, json("{token: issued, size: 2, extra: x}"), Optional.empty())
                        .body())
                .isEqualTo(json("{size: 1, zone: a, extra: null}"));
    }

    private static EarlierManifests applied(JsonValue manifest) {
        return EarlierManifests.NONE.plus(manifest, true);
    }

    @ParameterizedTest
    @CsvSource({"1, 30000, 60000", "2, 15000, 30000"})
    @Timeout(60)
    void longListsAreNotSearchedItemByItem(int itemsPerKey, int keys, int entries) {
        JsonValue old = hostAliases("old", itemsPerKey, keys);
        JsonValue patch = ClientSidePatch.of(
                        applied(old), hostAliases("new", itemsPerKey, keys), old, Optional.of(SCHEMA))
                .body();
        assertThat(patch.items("hostAliases").size()).isEqualTo(entries);
    }

    @ParameterizedTest
    @CsvSource({
        "'', Service, true",
        "apps, Deployment, true",
        "apiextensions.k8s.io, CustomResourceDefinition, true",
        "apiregistration.k8s.io, APIService, false",
        "policy, PodSecurityPolicy, false",
        "gateway.networking.k8s.io, Gateway, false"
    })
    void onlyKindsThatHelmKnowsAreMergedStrategically(String group, String kind, boolean strategic) {
        assertThat(StrategicMerge.appliesTo(group, kind)).isEqualTo(strategic);
    }

    @Test
    void aKindOfAnotherVersionHasNoSchema() {
        assertThat(API.schemaOf("", "v2", "Spec")).isEmpty();
    }

    private static JsonValue threeWay(String original, String modified, String live) {
        return ClientSidePatch.of(applied(json(original)), json(modified), json(live), Optional.of(SCHEMA))
                .body();
    }

    private static JsonValue hostAliases(String prefix, int itemsPerKey, int keys) {
        return JsonValue.EMPTY.with(
                "hostAliases",
                IntStream.range(0, keys * itemsPerKey)
                        .mapToObj(i -> Map.of("ip", prefix + i / itemsPerKey))
                        .toList());
    }
}

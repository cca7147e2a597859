package dev.pintle.cli;

import dev.pintle.testbed.twins.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Helm 3, Helm 4 and Pintle take turns on one release. After each turn the cluster is as if Helm 4 had taken Pintle's,
 * and Helm 4 and Pintle read the same from it.
 */
class TurnTakingIT {
    /** Each is repeated, so at every step each program follows each of the others. */
    private static final List<List<String>> ORDERS = List.of(
            List.of("helm3", "helm", "pintle"),
            List.of("helm3", "pintle", "helm"),
            List.of("helm", "helm3", "pintle"),
            List.of("helm", "pintle", "helm3"),
            List.of("pintle", "helm3", "helm"),
            List.of("pintle", "helm", "helm3"));

    private static final String VALUES = """
            -- values.yaml
                web: true
                numbers: {big: 1000000, small: 0.5}
                hooks:
                  h: {events: "pre-install,post-upgrade,pre-rollback,post-delete"}
            """;

    private static final List<String> TURNS = List.of("""
            install r app -f values.yaml --set extra.first=1 --labels team=core
            + configmaps/first
            """, """
            upgrade r app -f values.yaml --set extra.second=1,greeting=two,colour=null
            + deployments/web value = "two"
            + secrets/r.v1 labels.status = "superseded"
            + configmaps/second
            - configmaps/first
            """, """
            upgrade r app --reuse-values --set rejected=true [--skip-preflight]
            ! UPGRADE FAILED
            + secrets/r.v3 labels.status = "failed"
            """, """
            rollback r 1
            + secrets/r.v4 labels.status = "deployed"
            + deployments/web value = "hello"
            + configmaps/first
            - configmaps/second
            """, """
            uninstall r --keep-history
            + secrets/r.v4 labels.status = "uninstalled"
            - deployments/web
            """, """
            uninstall r
            - secrets/r.v1
            """);

    private static final List<String> READINGS = Stream.concat(
                    Stream.of("get all r", "get hooks r", "get manifest r", "get notes r"),
                    Stream.of("list", "status r", "history r", "get metadata r", "get values r", "get values r --all")
                            .flatMap(command -> Stream.of(command, command + " -o json", command + " -o yaml")))
            .toList();

    @TestFactory
    Stream<DynamicTest> everyOrder() {
        return ClusterScenariosIT.twins()
                .tests(ORDERS.stream()
                        .flatMap(order -> scenario(order).stream())
                        .toList());
    }

    private static List<Scenario> scenario(List<String> order) {
        List<String> lines = new ArrayList<>(List.of("== turns of " + String.join(", ", order), VALUES));
        for (int turn = 0; turn < TURNS.size(); turn++) {
            String program = order.get(turn % order.size());
            lines.add("$ " + (program.equals("pintle") ? "" : program + " ") + TURNS.get(turn));
            if (turn < TURNS.size() - 1) {
                readings(order).forEach(reading -> lines.add("= " + reading));
            }
        }
        return Scenario.parse(String.join("\n", lines));
    }

    /** Of the two orders that give a turn to the same program, one is a rotation of the first. They share the readings. */
    private static List<String> readings(List<String> order) {
        boolean isRotation =
                order.get((order.indexOf("helm3") + 1) % order.size()).equals("helm");
        int half = READINGS.size() / 2;
        return isRotation ? READINGS.subList(0, half) : READINGS.subList(half, READINGS.size());
    }
}

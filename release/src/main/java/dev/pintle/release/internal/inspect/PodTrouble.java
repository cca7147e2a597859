package dev.pintle.release.internal.inspect;

import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.stream.Stream;

/** Reads from a pod's status what keeps it from being ready. */
record PodTrouble(JsonValue pod) {
    private static final int LONGEST_MESSAGE = 200;

    String name() {
        return pod.text("metadata", "name");
    }

    boolean isWell() {
        return pod.text("status", "phase").equals("Succeeded")
                || condition("Ready").text("status").equals("True");
    }

    List<String> causes() {
        JsonValue scheduled = condition("PodScheduled");
        if (scheduled.text("status").equals("False")) {
            return List.of("pod " + name() + " is unschedulable" + said(scheduled));
        }
        List<String> causes = troubledContainers()
                .map(container ->
                        "container " + container.text("name") + " of pod " + name() + " " + describe(container))
                .toList();
        String reason = pod.text("status", "reason");
        return causes.isEmpty()
                ? List.of("pod " + name() + " is " + (reason.isEmpty() ? pod.text("status", "phase") : reason)
                        + said(pod.at("status")))
                : causes;
    }

    /** The statuses of those that have something to answer for. One that only waits for an init container has not. */
    Stream<JsonValue> troubledContainers() {
        return Stream.concat(
                        pod.items("status", "initContainerStatuses").stream(),
                        pod.items("status", "containerStatuses").stream())
                .filter(container -> !container.isTrue("ready")
                        && container.at("state", "terminated", "exitCode").numberOr(-1) != 0
                        && !container.text("state", "waiting", "reason").equals("PodInitializing"));
    }

    List<String> claims() {
        return pod.items("spec", "volumes").stream()
                .map(volume -> volume.text("persistentVolumeClaim", "claimName"))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static String describe(JsonValue container) {
        JsonValue waiting = container.at("state", "waiting");
        JsonValue lastEnd = container.at("lastState", "terminated");
        if (waiting.isPresent()) {
            return "is in " + waiting.text("reason")
                    + (lastEnd.isPresent() ? ", and last " + ending(lastEnd) : said(waiting));
        }
        return container.at("state", "terminated").isPresent()
                ? ending(container.at("state", "terminated"))
                : "is running, but not ready";
    }

    private static String ending(JsonValue terminated) {
        return "exited with code " + terminated.at("exitCode").numberOr(0)
                + (terminated.text("reason").isEmpty() ? "" : " (" + terminated.text("reason") + ")");
    }

    private static String said(JsonValue about) {
        String message = about.text("message").strip().replace('\n', ' ');
        return message.isEmpty()
                ? ""
                : ": "
                        + (message.length() > LONGEST_MESSAGE
                                ? message.substring(0, endOfWord(message)) + " ..."
                                : message);
    }

    /** Where the last word that fits ends. */
    private static int endOfWord(String message) {
        int space = message.lastIndexOf(' ', LONGEST_MESSAGE);
        return space > 0 ? space : LONGEST_MESSAGE;
    }

    private JsonValue condition(String type) {
        return pod.items("status", "conditions").stream()
                .filter(condition -> condition.text("type").equals(type))
                .findFirst()
                .orElse(JsonValue.MISSING);
    }
}

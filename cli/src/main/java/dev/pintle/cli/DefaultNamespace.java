package dev.pintle.cli;

import dev.pintle.chart.ChartException;
import dev.pintle.chart.Values;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The namespace when none is given: that of the kubeconfig's context, or else of the pod that this runs in. Even {@code
 * template} uses it, and as in Helm a kubeconfig that cannot be read only means {@code default}.
 */
record DefaultNamespace(Invocation invocation, String kubeconfigFlag, String contextFlag, String home) {
    private static final String SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

    String find() {
        try {
            String configured = fromKubeconfig();
            String found = configured.isEmpty() ? fromPod() : configured;
            return found.isEmpty() ? "default" : found;
        } catch (ChartException | IOException e) {
            return "default";
        }
    }

    /** In a list of files, the first to set something wins. */
    private String fromKubeconfig() {
        String context = contextFlag;
        Map<String, String> namespaces = new HashMap<>();
        for (Path file : files()) {
            Map<String, ?> config =
                    Files.exists(file) ? Values.builder().file(file).build().toMap() : Map.of();
            context = context.isEmpty() ? text(config, "current-context") : context;
            for (Object entry : config.get("contexts") instanceof List<?> list ? list : List.of()) {
                if (entry instanceof Map<?, ?> named) {
                    namespaces.putIfAbsent(text(named, "name"), text(named.get("context"), "namespace"));
                }
            }
        }
        return namespaces.getOrDefault(context, "");
    }

    private List<Path> files() {
        String list = invocation.variable("KUBECONFIG");
        if (!kubeconfigFlag.isEmpty()) {
            return List.of(invocation.path(kubeconfigFlag));
        } else if (list.isEmpty()) {
            return List.of(invocation.path(home).resolve(".kube/config"));
        }
        return Arrays.stream(list.split(File.pathSeparator, -1))
                .filter(name -> !name.isEmpty())
                .map(invocation::path)
                .toList();
    }

    private String fromPod() throws IOException {
        if (invocation.variable("KUBERNETES_SERVICE_HOST").isEmpty()
                || invocation.variable("KUBERNETES_SERVICE_PORT").isEmpty()
                || !Files.isRegularFile(Path.of(SERVICE_ACCOUNT, "token"))) {
            return "";
        }
        String own = invocation.variable("POD_NAMESPACE");
        return own.isEmpty()
                ? Files.readString(Path.of(SERVICE_ACCOUNT, "namespace")).strip()
                : own;
    }

    private static String text(@Nullable Object map, String key) {
        return map instanceof Map<?, ?> fields && fields.get(key) instanceof String text ? text : "";
    }
}

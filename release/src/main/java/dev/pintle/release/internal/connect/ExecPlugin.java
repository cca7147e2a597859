package dev.pintle.release.internal.connect;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.release.internal.kubeconfig.ClusterEntry;
import dev.pintle.release.internal.kubeconfig.ExecEntry;
import dev.pintle.release.internal.kubeconfig.ProcessSettings;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.Subprocess;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a credential plugin, with no shell in between. */
record ExecPlugin(ExecEntry entry, ClusterEntry cluster, ProcessSettings settings) {
    ExecCredential run() throws InterruptedException {
        try {
            Subprocess.Result result = Subprocess.run(process(), "");
            if (result.exitCode() != 0) {
                String complaint = GoString.text(result.errors()).strip();
                throw new OperationFailure("exec: executable " + entry.command() + " failed with exit code "
                        + result.exitCode() + (complaint.isEmpty() ? "" : ": " + complaint));
            }
            return ExecCredential.parse(GoString.bytes(result.output()), entry.apiVersion());
        } catch (IOException e) {
            throw new OperationFailure("exec: " + e.getMessage(), e);
        }
    }

    private boolean isInteractive() throws InterruptedException {
        boolean interactive =
                !entry.interactiveMode().equals("Never") && settings.interactive() && Subprocess.inputIsTerminal();
        if (!interactive && entry.interactiveMode().equals("Always")) {
            throw new OperationFailure("exec plugin cannot support interactive mode: standard input is not a terminal");
        }
        return interactive;
    }

    private ProcessBuilder process() throws InterruptedException {
        try {
            ProcessBuilder process = settings.environment().process(executable(), entry.arguments());
            boolean interactive = isInteractive();
            process.redirectInput(interactive ? Redirect.INHERIT : Redirect.PIPE)
                    .redirectError(settings.interactive() ? Redirect.INHERIT : Redirect.PIPE);
            process.environment().putAll(entry.environment());
            process.environment().put("KUBERNETES_EXEC_INFO", Json.write(request(interactive)));
            return process;
        } catch (IllegalArgumentException quotesTheValue) {
            throw new OperationFailure("exec: a variable for " + entry.command() + " has an invalid name or value");
        }
    }

    private Path executable() {
        return settings.environment()
                .executable(entry.command())
                .orElseThrow(() -> new OperationFailure("exec: executable " + entry.command()
                        + " not found; the kubeconfig names it as its credential plugin"
                        + (entry.installHint().isEmpty()
                                ? ""
                                : "\n\n" + entry.installHint().strip())));
    }

    private JsonValue request(boolean interactive) {
        JsonValue spec = entry.wantsClusterInfo() ? JsonValue.EMPTY.with("cluster", clusterInfo()) : JsonValue.EMPTY;
        return JsonValue.EMPTY
                .with("kind", "ExecCredential")
                .with("apiVersion", entry.apiVersion())
                .with("spec", spec.with("interactive", interactive));
    }

    private JsonValue clusterInfo() {
        Map<String, Object> info = new LinkedHashMap<>();
        info.put("server", cluster.server());
        info.put("tls-server-name", cluster.tlsServerName());
        info.put("insecure-skip-tls-verify", cluster.insecure());
        info.put(
                "certificate-authority-data",
                Base64.getEncoder().encodeToString(GoString.bytes(cluster.readAuthority())));
        info.put("proxy-url", cluster.proxyUrl());
        info.put("disable-compression", cluster.disableCompression());
        info.values().removeAll(List.of("", false));
        return new JsonValue(info).with("config", withWholeNumbers(cluster.pluginConfig()));
    }

    /** YAML reads 1 as 1.0, which a plugin in Go would refuse for an integer. */
    private static @Nullable Object withWholeNumbers(JsonValue tree) {
        if (tree.value() instanceof Map<?, ?>) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            tree.fields().keySet().forEach(name -> fields.put(name, withWholeNumbers(tree.at(name))));
            return fields;
        } else if (tree.value() instanceof List<?>) {
            return tree.items().stream().map(ExecPlugin::withWholeNumbers).toList();
        }
        return tree.value() instanceof Double number && number == number.longValue()
                ? (Object) number.longValue()
                : tree.value();
    }
}

package dev.pintle.release.internal.kubeconfig;

import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How a kubeconfig says to run a credential plugin.
 *
 * @param command an absolute path, or a bare name to look for in {@code PATH}
 */
public record ExecEntry(
        String apiVersion,
        String command,
        List<String> arguments,
        Map<String, String> environment,
        String installHint,
        boolean wantsClusterInfo,
        String interactiveMode) {
    private static final String GROUP = "client.authentication.k8s.io/";

    static ExecEntry of(ConfigFields exec, Path folder) {
        Map<String, String> environment = new LinkedHashMap<>();
        for (ConfigFields variable : exec.objects("env")) {
            environment.put(variable.text("name"), variable.text("value"));
        }
        String command = exec.text("command");
        String mode = exec.text("interactiveMode");
        boolean modeIsOptional = !exec.text("apiVersion").equals(GROUP + "v1");
        return new ExecEntry(
                exec.text("apiVersion"),
                Environment.isPath(command)
                        ? LocalFiles.resolve(folder, command).normalize().toString()
                        : command,
                exec.texts("args"),
                environment,
                exec.text("installHint"),
                exec.isTrue("provideClusterInfo"),
                mode.isEmpty() && modeIsOptional ? "IfAvailable" : mode);
    }

    void validate(String user) {
        require(!command.isEmpty(), "command", user);
        require(!apiVersion.isEmpty(), "apiVersion", user);
        require(!environment.containsKey(""), "env variable name", user);
        require(!interactiveMode.isEmpty(), "interactiveMode", user);
        if (!List.of("Never", "IfAvailable", "Always").contains(interactiveMode)) {
            throw Kubeconfig.invalid("invalid interactiveMode for " + user + ": \"" + interactiveMode
                    + "\"; use Never, IfAvailable or Always");
        } else if (!List.of(GROUP + "v1", GROUP + "v1beta1").contains(apiVersion)) {
            throw new OperationFailure(
                    "exec plugin: invalid apiVersion \"" + apiVersion + "\"; use " + GROUP + "v1 or v1beta1");
        }
    }

    private static void require(boolean given, String field, String user) {
        if (!given) {
            throw Kubeconfig.invalid(field + " must be specified for " + user + " to use exec authentication plugin");
        }
    }

    /** Leaves out the arguments and variables, which may hold credentials. */
    @Override
    public String toString() {
        return command;
    }
}

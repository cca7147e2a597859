package dev.pintle.plugin.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.plugin.internal.manifest.InstalledPlugin;
import dev.pintle.plugin.internal.manifest.PluginManifest.PlatformCommand;
import dev.pintle.plugin.internal.manifest.PluginManifest.PluginRuntime;
import dev.pintle.repository.Getter;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs a plugin that is a program. */
public record SubprocessRunner(InstalledPlugin plugin, PluginRuntime.Program runtime, PluginContext context)
        implements PluginRunner {
    /** That of a repository's index, the largest thing that a getter fetches. */
    private static final int MAX_OUTPUT_MEBIBYTES = 512;

    private static final int MAX_QUOTED_ERRORS = 2000;

    @Override
    public int command(List<String> arguments) {
        Map<String, String> variables = context.allVariablesFor(plugin);
        return child(line(runtime.commands(), variables, arguments), variables).runOn(context.streams());
    }

    /** Does nothing if the plugin has no hook for the event. As in Helm, it fails if it has only other machines'. */
    public void hook(String event) {
        List<PlatformCommand> choices = runtime.hooks().getOrDefault(event, List.of());
        if (choices.isEmpty()) {
            return;
        }
        Map<String, String> variables = context.allVariablesFor(plugin);
        List<String> line = PlatformCommands.of(
                        choices.stream().map(SubprocessRunner::withOneWord).toList(),
                        variables,
                        runtime.expandsHookArguments())
                .orElseThrow(() -> new OperationFailure("no plugin command is applicable"));
        if (child(line, variables).runOn(context.streams()) != 0) {
            throw new OperationFailure("plugin " + event + " hook for \"" + plugin.name() + "\" exited with error");
        }
    }

    /** Only a command's first word is always expanded. The others count as arguments. */
    private static PlatformCommand withOneWord(PlatformCommand entry) {
        List<String> words = new ArrayList<>(GoString.split(entry.command(), " "));
        words.addAll(entry.arguments());
        return new PlatformCommand(entry.os(), entry.arch(), words.get(0), words.subList(1, words.size()));
    }

    @Override
    public byte[] get(String scheme, Getter.Request request) {
        Map<String, String> variables = context.allVariablesFor(plugin);
        variables.put("HELM_PLUGIN_USERNAME", request.username());
        variables.put("HELM_PLUGIN_PASSWORD", request.password());
        variables.put("HELM_PLUGIN_PASS_CREDENTIALS_ALL", String.valueOf(request.passesCredentials()));
        List<String> line = line(
                runtime.byProtocol().getOrDefault(scheme, List.of()),
                variables,
                List.of(request.certFile(), request.keyFile(), request.caFile(), request.url()));
        line.set(
                0,
                LocalFiles.resolve(plugin.folder().toAbsolutePath(), line.get(0))
                        .toString());
        PluginProcess.Answer answer =
                child(line, variables).capture(new byte[0], context.streams().err(), MAX_OUTPUT_MEBIBYTES);
        if (answer.exitCode() != 0) {
            throw exited("");
        }
        return answer.output();
    }

    /** Helm drops what it says on standard error. Here that explains a failure. */
    @Override
    public String postRender(String manifests, List<String> arguments) {
        Map<String, String> variables = context.variablesFor(plugin);
        OutputTail errors = new OutputTail(MAX_QUOTED_ERRORS);
        PluginProcess.Answer answer = child(line(runtime.commands(), variables, arguments), variables)
                .capture(manifests.getBytes(UTF_8), errors, MAX_OUTPUT_MEBIBYTES);
        if (answer.exitCode() != 0) {
            throw exited(errors.text());
        }
        return new String(answer.output(), UTF_8);
    }

    private OperationFailure exited(String errors) {
        return new OperationFailure(("plugin \"" + plugin.name() + "\" exited with error\n" + errors).strip());
    }

    private static List<String> line(List<PlatformCommand> choices, Map<String, String> variables, List<String> more) {
        List<String> line = PlatformCommands.of(choices, variables, true)
                .orElseThrow(() ->
                        new OperationFailure("failed to prepare plugin command: no plugin command is applicable"));
        line.addAll(more);
        return line;
    }

    private PluginProcess child(List<String> line, Map<String, String> variables) {
        return new PluginProcess(
                new Environment(variables, context.environment().workingFolder()), line);
    }
}

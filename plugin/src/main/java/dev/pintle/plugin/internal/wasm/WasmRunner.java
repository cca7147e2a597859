package dev.pintle.plugin.internal.wasm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.plugin.internal.manifest.InstalledPlugin;
import dev.pintle.plugin.internal.manifest.PluginManifest.PluginRuntime;
import dev.pintle.plugin.internal.run.OutputTail;
import dev.pintle.plugin.internal.run.PluginContext;
import dev.pintle.plugin.internal.run.PluginContext.Streams;
import dev.pintle.plugin.internal.run.PluginRunner;
import dev.pintle.plugin.internal.wasm.Sandbox.WasmCall;
import dev.pintle.repository.Getter;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs a plugin that is a WebAssembly module. Each role is one JSON message in, and one out. */
public record WasmRunner(InstalledPlugin plugin, PluginRuntime.Wasm runtime, PluginContext context)
        implements PluginRunner {
    private static final int MAX_QUOTED_ERRORS = 2000;

    @Override
    public int command(List<String> arguments) {
        return named(() -> {
            Sandbox.Outcome outcome = run(Map.of("extraArgs", arguments), variables(), context.streams());
            if (outcome.code() == 0) {
                reply(outcome);
            }
            return outcome.code();
        });
    }

    @Override
    public byte[] get(String scheme, Getter.Request request) {
        JsonValue message = JsonValue.EMPTY
                .with("href", request.url())
                .with("protocol", scheme)
                .with("options", options(request));
        Map<String, String> variables = context.settings().get();
        return named(() -> {
            try {
                return Base64.getDecoder()
                        .decode(ask(message, variables).text("data").replaceAll("[\r\n]", ""));
            } catch (IllegalArgumentException e) {
                throw new OperationFailure("\"data\" in its output is not base64", e);
            }
        });
    }

    @Override
    public String postRender(String manifests, List<String> arguments) {
        return named(() -> {
            if (ask(JsonValue.EMPTY.with("manifests", manifests).with("extraArgs", arguments), Map.of())
                            .at("manifests")
                            .value()
                    instanceof String rendered) {
                return rendered;
            }
            throw new OperationFailure("its output must be {\"manifests\": \"<yaml>\"}");
        });
    }

    /** Helm tells a module neither its name nor its folder, which it could not open. */
    private Map<String, String> variables() {
        Map<String, String> variables = new HashMap<>(context.environment().variables());
        variables.putAll(context.settings().get());
        return variables;
    }

    private static JsonValue options(Getter.Request request) {
        return JsonValue.EMPTY
                .with("URL", request.repositoryUrl())
                .with("CertFile", request.certFile())
                .with("KeyFile", request.keyFile())
                .with("CAFile", request.caFile())
                .with("UNTar", false)
                .with("InsecureSkipVerifyTLS", request.skipsTlsVerify())
                .with("PlainHTTP", false)
                .with("AcceptHeader", request.url().endsWith(".tgz") ? "application/gzip,application/octet-stream" : "")
                .with("Username", request.username())
                .with("Password", request.password())
                .with("PassCredentialsAll", request.passesCredentials())
                .with("UserAgent", "")
                .with("Version", "")
                .with("Timeout", 0);
    }

    /** As in Helm, only a command has streams. Here, what another plugin says on standard error explains its failure. */
    private JsonValue ask(JsonValue message, Map<String, String> variables) {
        OutputTail errors = new OutputTail(MAX_QUOTED_ERRORS);
        try {
            Sandbox.Outcome outcome = run(
                    message,
                    variables,
                    new Streams(InputStream.nullInputStream(), OutputStream.nullOutputStream(), errors, false));
            if (outcome.code() != 0) {
                throw new OperationFailure("it returned the code " + outcome.code());
            }
            return reply(outcome);
        } catch (OperationFailure e) {
            throw new OperationFailure((e.getMessage() + "\n" + errors.text()).strip(), e);
        }
    }

    private Sandbox.Outcome run(Object message, Map<String, String> variables, Streams streams) {
        Optional<Consumer<String>> log = log();
        Optional<ModuleCache> cache = context.wasmCache()
                .map(folder ->
                        new ModuleCache(folder, ModuleCache.MOST_BYTES, Clock.systemUTC(), log.orElse(line -> {})));
        return new Sandbox(plugin.folder(), runtime, context.environment(), cache)
                .run(new WasmCall(Json.write(message), variables, streams, log));
    }

    private Optional<Consumer<String>> log() {
        if (!"true".equals(context.settings().get().get("HELM_DEBUG"))) {
            return Optional.empty();
        }
        PrintStream err = new PrintStream(context.streams().err(), true, UTF_8);
        return Optional.of(line -> err.print(plugin.name() + ": " + line + "\n"));
    }

    private static JsonValue reply(Sandbox.Outcome outcome) {
        try {
            JsonValue reply = Json.read(outcome.output());
            if (reply.isPresent() && !(reply.value() instanceof Map)) {
                throw new OperationFailure("found another JSON value");
            }
            return reply;
        } catch (OperationFailure e) {
            throw e.during("its output must be a JSON object");
        }
    }

    private <T> T named(Supplier<T> work) {
        try {
            return work.get();
        } catch (OperationFailure e) {
            throw e.during("plugin \"" + plugin.name() + "\" failed");
        }
    }
}

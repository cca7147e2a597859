package dev.pintle.repository.internal.config;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.YamlFields;
import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.repository.internal.web.ChartRepository;
import dev.pintle.repository.internal.web.ServerAccess;
import dev.pintle.repository.internal.web.TlsFiles;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Helm's {@code repositories.yaml}. It holds passwords, so only its owner may read it, and no error quotes it. */
public record RepositoryFile(Path file, Environment environment) {
    public List<ChartRepository> read() {
        return Budget.run(() -> repositories(fields()));
    }

    /** Edits the list. It reads and writes under the lock, so that no other change is lost. */
    void change(UnaryOperator<List<ChartRepository>> edit) {
        ConfigFileLock.guarding(file, environment)
                .holding(() -> Budget.run(() -> {
                    YamlFields fields = fields();
                    List<ChartRepository> changed = edit.apply(repositories(fields));
                    Dict content = new Dict()
                            .put("apiVersion", fields.string("apiVersion"))
                            .put(
                                    "generated",
                                    fields.has("generated") ? fields.string("generated") : GoTime.ZERO.marshalled())
                            .put(
                                    "repositories",
                                    JavaValues.toGo(changed.stream()
                                            .map(RepositoryFile::entry)
                                            .toList()));
                    AtomicFiles.writeSecret(file, GoString.bytes(Yaml.write(content)));
                    return changed;
                }));
    }

    private YamlFields fields() {
        try {
            return YamlFields.of(
                    Files.notExists(file) ? null : Yaml.readTyped(Yaml.fromUtf16(LocalFiles.read(file)), null),
                    "repo.File");
        } catch (YamlError e) {
            throw malformed("line " + e.position("", 0).line() + " is not valid YAML");
        } catch (YamlFields.Mismatch e) {
            throw malformed(e.getMessage());
        }
    }

    private List<ChartRepository> repositories(YamlFields fields) {
        try {
            return fields.objects("repositories").stream()
                    .filter(entry -> entry.has("url") || entry.has("name"))
                    .map(RepositoryFile::repository)
                    .toList();
        } catch (YamlFields.Mismatch e) {
            throw malformed(e.getMessage());
        }
    }

    private OperationFailure malformed(String problem) {
        return new OperationFailure("failed loading file: " + file + ": " + problem);
    }

    private static ChartRepository repository(YamlFields entry) {
        UnaryOperator<String> text = name -> GoString.text(entry.string(name));
        TlsFiles tls = new TlsFiles(
                text.apply("caFile"),
                text.apply("certFile"),
                text.apply("keyFile"),
                entry.bool("insecure_skip_tls_verify"));
        return new ChartRepository(
                text.apply("name"),
                text.apply("url"),
                new ServerAccess(
                        text.apply("username"),
                        text.apply("password"),
                        entry.bool("pass_credentials_all"),
                        false,
                        tls));
    }

    private static Map<String, Object> entry(ChartRepository repository) {
        ServerAccess access = repository.access();
        return Map.of(
                "name", repository.name(),
                "url", repository.url(),
                "username", access.username(),
                "password", access.password(),
                "caFile", access.tls().caFile(),
                "certFile", access.tls().certFile(),
                "keyFile", access.tls().keyFile(),
                "insecure_skip_tls_verify", access.tls().insecure(),
                "pass_credentials_all", access.passesCredentials());
    }
}

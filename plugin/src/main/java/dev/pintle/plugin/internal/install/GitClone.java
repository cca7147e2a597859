package dev.pintle.plugin.internal.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.plugin.internal.run.PluginProcess;
import dev.pintle.repository.internal.index.Versions;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A plugin's clone, worked on with the user's own {@code git}, which knows their logins and proxies. */
public record GitClone(Environment environment, Path folder) {
    /** Inside one of git's own hooks, these would point it at another repository. */
    private static final Set<String> MISLEADING =
            Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY");

    /** The version is a tag, a branch, a commit, a range of tags, or empty for the default branch. */
    public void create(String url, String version) {
        AtomicFiles.makeFolder(folder);
        require("clone", "--quiet", "--", url, ".");
        if (!version.isEmpty()) {
            require("checkout", "--quiet", isReference(version) ? version : newestTag(version, url), "--");
        }
        updateSubmodules();
    }

    public void requireUnchanged() {
        if (!Files.exists(folder.resolve(".git"))) {
            throw new OperationFailure("it was not installed from git; uninstall it, and install the new version");
        } else if (!succeeds("diff", "--quiet")) {
            throw new OperationFailure("plugin repo was modified");
        }
    }

    /** A clone that is at a tag or a commit stays there. */
    public void update() {
        require("fetch", "--quiet", "--tags", "origin");
        if (succeeds("symbolic-ref", "--quiet", "HEAD")) {
            require("merge", "--quiet", "--ff-only", "@{upstream}");
        }
        updateSubmodules();
    }

    private void updateSubmodules() {
        if (Files.exists(folder.resolve(".gitmodules"))) {
            require("submodule", "--quiet", "update", "--init", "--recursive");
        }
    }

    /** What starts with a dash never gets to git. */
    private boolean isReference(String version) {
        return version.matches("\\w[\\w./+@-]*")
                && Stream.of(version, "origin/" + version)
                        .anyMatch(name -> succeeds("rev-parse", "--verify", "--quiet", name + "^{commit}"));
    }

    private String newestTag(String range, String url) {
        List<String> tags = require("tag", "--list", "--no-column")
                .lines()
                .filter(tag -> Version.parseOrNull(tag) != null)
                .toList();
        return "refs/tags/"
                + Versions.choose(Versions.newestFirst(tags, tag -> tag), tag -> tag, range)
                        .orElseThrow(() -> new OperationFailure("requested version \"" + range
                                + "\" does not exist for plugin \"" + Urls.shown(url) + "\""));
    }

    private boolean succeeds(String... arguments) {
        return run(OutputStream.nullOutputStream(), arguments).exitCode() == 0;
    }

    private String require(String... arguments) {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        PluginProcess.Answer answer = run(errors, arguments);
        if (answer.exitCode() != 0) {
            throw new OperationFailure("git " + arguments[0] + " failed: "
                    + errors.toString(UTF_8)
                            .strip()
                            .replaceAll("(?<=://)\\S*@", "***@")
                            .replaceAll("\\?[^\\s']+", "?***"));
        }
        return new String(answer.output(), UTF_8);
    }

    private PluginProcess.Answer run(OutputStream errors, String... arguments) {
        Map<String, String> variables = new HashMap<>(environment.variables());
        variables.keySet().removeAll(MISLEADING);
        List<String> line =
                Stream.concat(Stream.of("git"), Stream.of(arguments)).toList();
        return new PluginProcess(new Environment(variables, folder), line).capture(new byte[0], errors, 16);
    }
}

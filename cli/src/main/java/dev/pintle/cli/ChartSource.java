package dev.pintle.cli;

import dev.pintle.chart.Chart;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Where a command's chart comes from: a folder or an archive on this machine. */
final class ChartSource {
    static final FlagGroup DOWNLOAD = new FlagGroup(
            "Flags of a download, which as in Helm do nothing for a local chart",
            Flag.toggle(
                    "dependency-update",
                    "Download missing dependencies; Pintle cannot, so one that is missing is still an error"),
            Flag.text("version", "The chart version to download"),
            Flag.toggle("devel", "Consider prereleases for the download"),
            Flag.text("username", "The repository's user"),
            Flag.text("password", "The repository's password"),
            Flag.toggle("pass-credentials", "Send them to other hosts too"),
            Flag.text("ca-file", "The certificates that the repository's must chain to"),
            Flag.text("cert-file", "A client certificate for the repository"),
            Flag.text("key-file", "Its key"),
            Flag.toggle("insecure-skip-tls-verify", "Trust any certificate from the repository"),
            Flag.toggle("plain-http", "Reach the registry without TLS"),
            Flag.text("keyring", "The public keys for --verify"),
            Flag.text("post-renderer-args", "An argument for --post-renderer"));

    static final FlagGroup REFUSED = new FlagGroup(
            "Helm's flags that are not supported",
            Flag.text("repo", "Needs a chart repository"),
            Flag.toggle("verify", "Needs provenance checks"),
            Flag.text("post-renderer", "Needs a plugin"));

    private ChartSource() {}

    /** The chart is the last operand. */
    static Path locate(Arguments arguments, Invocation invocation) {
        for (Flag flag : REFUSED.flags()) {
            if (flag.type() == Flag.Type.SWITCH
                    ? arguments.isOn(flag)
                    : !arguments.text(flag).isEmpty()) {
                throw new CommandException(
                        "--" + flag.name() + " is not supported: " + flag.help().toLowerCase(Locale.ROOT));
            }
        }
        String given = arguments.operands().get(arguments.operands().size() - 1);
        if (given.contains("://")) {
            throw new CommandException("a chart cannot be read from a URL; download it first");
        }
        Path path = invocation.path(given.strip());
        if (given.isBlank() || !Files.exists(path)) {
            throw new CommandException(
                    "path \"" + given + "\" not found. CHART must be a folder or an archive on this machine");
        }
        return path;
    }

    static Chart load(Path location, Invocation invocation) {
        Chart chart = Chart.load(location);
        chart.warnings().forEach(warning -> invocation.tell("Warning: " + warning));
        return chart;
    }
}

package dev.pintle.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * The flags that Helm's {@code template} shares with {@code install}. Scripts pass one set of flags to both, so those
 * that cannot change the rendering of a local chart are checked as Helm checks them. Those that would need a network, a
 * cluster or a plugin are refused.
 */
final class InstallFlags {
    private static final String NO_EFFECT = "it has no effect on template";
    private static final List<String> RESERVED_LABELS =
            List.of("name", "owner", "status", "version", "createdAt", "modifiedAt");

    private static final Flag LABELS =
            Flag.text("labels", "Labels for the release record: a=1,b=2").withLetter("l");
    private static final Flag DRY_RUN = Flag.text("dry-run", "Rendering is always a client-side dry run")
            .oneOf("client", "server")
            .alsoTaking("unset", "1", "t", "T", "true", "True", "TRUE")
            .implying("client");
    private static final Flag FORCE = Flag.toggle("force", "").deprecated("use --force-replace instead");
    private static final Flag FORCE_REPLACE = Flag.toggle("force-replace", "Replace objects that exist");
    private static final Flag FORCE_CONFLICTS = Flag.toggle("force-conflicts", "Take over fields that others manage");

    static final FlagGroup WITHOUT_EFFECT = new FlagGroup(
            "Flags of an install or a download, which as in Helm do not change how a local chart renders",
            DRY_RUN,
            LABELS,
            FORCE,
            FORCE_REPLACE,
            FORCE_CONFLICTS,
            Flag.toggle("create-namespace", "Create the namespace"),
            Flag.text("description", "A description for the release record"),
            Flag.toggle("disable-openapi-validation", "Do not check objects against the cluster's schemas"),
            Flag.toggle("replace", "Reuse the name of a deleted release"),
            Flag.toggle("rollback-on-failure", "Undo a failed install"),
            Flag.toggle("server-side", "Apply on the server"),
            Flag.toggle("skip-crds", "Do not install crds/"),
            Flag.toggle("take-ownership", "Adopt objects that exist"),
            Flag.of("timeout", Flag.Type.DURATION, "How long to wait for each step"),
            Flag.text("wait", "How to wait for objects")
                    .oneOf("watcher", "hookOnly", "legacy")
                    .alsoTaking("true", "false")
                    .implying("watcher"),
            Flag.toggle("wait-for-jobs", "Wait for Jobs too"),
            Flag.toggle(
                    "dependency-update",
                    "Download missing dependencies; Pintle cannot, so one that is missing is still an error"),
            Flag.text("post-renderer-args", "An argument for --post-renderer"),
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
            Flag.toggle("atomic", "").deprecated("use --rollback-on-failure instead"),
            Flag.toggle("hide-notes", "").deprecated(NO_EFFECT),
            Flag.toggle("render-subchart-notes", "").deprecated(NO_EFFECT));

    static final FlagGroup REFUSED = new FlagGroup(
            "Helm's flags that are not supported",
            Flag.text("repo", "Needs a chart repository"),
            Flag.toggle("verify", "Needs provenance checks"),
            Flag.text("post-renderer", "Needs a plugin"),
            Flag.toggle("validate", "Needs a cluster, as does --dry-run=server"));

    private InstallFlags() {}

    static void check(Arguments arguments) {
        arguments.requireAtMostOne(FORCE_REPLACE, FORCE_CONFLICTS);
        arguments.requireAtMostOne(FORCE, FORCE_CONFLICTS);
        for (String labels : arguments.all(LABELS)) {
            // With only one =, a comma is part of the value.
            Arrays.stream(labels.split(",", labels.indexOf('=') == labels.lastIndexOf('=') ? 1 : -1))
                    .forEach(InstallFlags::checkLabel);
        }
        if (arguments.text(DRY_RUN).equals("server")) {
            throw new CommandException("--dry-run=server is not supported: needs a cluster");
        }
        for (Flag flag : REFUSED.flags()) {
            if (flag.type() == Flag.Type.SWITCH
                    ? arguments.isOn(flag)
                    : !arguments.text(flag).isEmpty()) {
                throw new CommandException(
                        "--" + flag.name() + " is not supported: " + flag.help().toLowerCase(Locale.ROOT));
            }
        }
    }

    private static void checkLabel(String label) {
        if (!label.contains("=")) {
            throw new CommandException("invalid argument \"" + label + "\" for \"" + LABELS.spelling() + "\" flag: "
                    + label + " must be formatted as key=value");
        } else if (RESERVED_LABELS.contains(label.substring(0, label.indexOf('=')))) {
            throw new CommandException("user supplied labels contains system reserved label name. System labels: ["
                    + String.join(" ", RESERVED_LABELS) + "]");
        }
    }
}

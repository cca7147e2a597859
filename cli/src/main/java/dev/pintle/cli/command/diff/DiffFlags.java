package dev.pintle.cli.command.diff;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.FlagParser;
import dev.pintle.cli.options.ChangeFlags;
import dev.pintle.cli.options.GlobalFlags;
import dev.pintle.cli.options.InstallFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.Settings;
import dev.pintle.release.DiffOptions;
import dev.pintle.release.Rollout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The flags that the {@code diff} commands share. They are those of the helm-diff plugin. */
public final class DiffFlags {
    static final Flag OUTPUT = Flag.text(
                    "output", "The lines, the objects, or with structured their fields; diff by default")
            .withLetter("o")
            .oneOf("diff", "simple", "json", "structured", "template");
    static final Flag CONTEXT = Flag.of(
                    "context", Flag.Type.INTEGER, "How many lines to keep around a change; all by default")
            .withLetter("C");
    static final Flag EXIT_CODE = Flag.toggle("detailed-exitcode", "Exit with 2 if anything differs");
    static final Flag SUPPRESS = Flag.of("suppress", Flag.Type.LIST, "Kinds whose lines are not printed");
    static final Flag SUPPRESS_SECRETS =
            Flag.toggle("suppress-secrets", "The same as --suppress Secret").withLetter("q");
    static final Flag SUPPRESS_LINES =
            Flag.text("suppress-output-line-regex", "Do not print the lines that match; repeat for more");
    static final Flag NO_COLOR = Flag.toggle("no-color", "Never colour the output");

    static final Flag NORMALISE = Flag.toggle("normalize-manifests", "Ignore comments, quotes and the order of keys");
    static final Flag CRDS = Flag.toggle("include-crds", "Compare the files in crds/ too");
    static final Flag THREE_WAY =
            Flag.toggle("three-way-merge", "Compare the live objects with what the server would make of them");
    static final Flag ALL_NAMESPACES = Flag.toggle("all-namespaces", "Check every release of every namespace")
            .withLetter("A");
    static final Flag KUBE_VERSION = Flag.text("kube-version", "The Kubernetes version that templates see");
    static final Flag API_VERSIONS = Flag.of("api-versions", Flag.Type.LIST, "More API versions for templates to see")
            .withLetter("a");

    private static final Flag SHOW_SECRETS =
            Flag.toggle("show-secrets", "Print the values in Secrets, and the secrets in other objects");
    private static final Flag NO_HOOKS = ChangeFlags.NO_HOOKS.withHelp("Leave out hooks");
    private static final Flag TESTS = Flag.toggle("include-tests", "Compare test hooks too");

    private static final Flag STRIP_CR = Flag.toggle("strip-trailing-cr", "Ignore carriage returns at line ends");

    static final FlagGroup PRINTING = new FlagGroup(
            "Output",
            OUTPUT,
            CONTEXT,
            EXIT_CODE,
            SHOW_SECRETS,
            SUPPRESS_SECRETS,
            SUPPRESS,
            SUPPRESS_LINES,
            GlobalFlags.COLOR_SWITCH,
            NO_COLOR);
    static final FlagGroup COMPARING = new FlagGroup("Comparing", NO_HOOKS, TESTS, NORMALISE, STRIP_CR);
    static final FlagGroup APPLYING = new FlagGroup(
            "How the objects would be applied",
            THREE_WAY,
            ChangeFlags.SERVER_SIDE,
            ChangeFlags.FORCE_CONFLICTS,
            ChangeFlags.FORCE_REPLACE,
            ChangeFlags.TAKE_OWNERSHIP,
            ChangeFlags.DELETE_DATA);
    static final FlagGroup UNSUPPORTED = new FlagGroup(
            "Flags of helm-diff that are not supported",
            Flag.text("diff-tool", "--output structured gives the changes to another program"),
            Flag.of("revision", Flag.Type.INTEGER, "An upgrade starts from the latest revision"),
            Flag.text("storage-namespace", "A release is stored in its own namespace"),
            Flag.toggle("show-secrets-decoded", "--show-secrets prints them as they are written"),
            Flag.of("find-renames", Flag.Type.NUMBER, "A renamed object is shown as removed and added")
                    .withLetter("D"));

    private DiffFlags() {}

    /** Takes out the word after {@code diff}, which may come after switches such as {@code --no-color}. */
    public static @Nullable String removeCommand(List<String> words) {
        for (int i = 0; i + 1 < words.size(); i++) {
            if (words.get(i).equals("--color") && GlobalFlags.COLOR.choices().contains(words.get(i + 1))) {
                words.set(i, "--color=" + words.remove(i + 1));
            }
        }
        List<Flag> known = new ArrayList<>(PRINTING.flags());
        known.addAll(COMPARING.flags());
        known.addAll(List.of(CRDS, THREE_WAY, ALL_NAMESPACES));
        known.addAll(GlobalFlags.ALL.flags());
        return FlagParser.removeCommand(words, new FlagGroup("", known));
    }

    /** Sets how the rollout writes. Other flags, such as {@code --dry-run}, mean something else to a diff. */
    static <T extends Rollout<T>> T applying(T rollout, Services services) {
        List<Arguments.Setting> settings = services.arguments().settings().stream()
                .filter(setting -> APPLYING.flags().contains(setting.flag()))
                .toList();
        return ChangeFlags.configureRollout(
                rollout, new Settings(new Arguments(List.of(), settings), services.invocation()));
    }

    static DiffOptions options(Arguments arguments) {
        for (Flag flag : UNSUPPORTED.flags()) {
            if (!List.of("", "false", "0").contains(arguments.text(flag))) {
                throw new CommandException("--" + flag.name() + " is not supported. " + flag.help());
            }
        }
        return DiffOptions.standard()
                .hooks(!arguments.isOn(NO_HOOKS))
                .tests(arguments.isOn(TESTS))
                .crds(arguments.isOn(CRDS) || arguments.isOn(InstallFlags.UPGRADE_CRDS))
                .liveObjects(arguments.isOn(THREE_WAY))
                .showSecrets(arguments.isOn(SHOW_SECRETS))
                .normalize(arguments.isOn(NORMALISE))
                .stripCarriageReturns(arguments.isOn(STRIP_CR));
    }
}

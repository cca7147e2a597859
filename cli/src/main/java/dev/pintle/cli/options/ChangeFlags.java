package dev.pintle.cli.options;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.release.ApplyMethod;
import dev.pintle.release.Change;
import dev.pintle.release.DryRun;
import dev.pintle.release.Rollout;
import dev.pintle.release.WaitStrategy;
import java.time.Duration;

/** The flags that say how a change is carried out. */
public final class ChangeFlags {
    public static final Flag DESCRIPTION = Flag.text("description", "What the history says of the revision");
    public static final Flag NO_HOOKS = Flag.toggle("no-hooks", "Run no hooks");
    public static final Flag TIMEOUT =
            Flag.of("timeout", Flag.Type.DURATION, "How long each hook and each wait may take; 5m by default");
    public static final Flag WAIT = Flag.text("wait", "Wait for the objects too, and not only for hooks")
            .oneOf("watcher", "hookOnly", "legacy")
            .alsoTaking("true", "false")
            .implying("watcher");
    public static final Flag WAIT_FOR_JOBS = Flag.toggle("wait-for-jobs", "With --wait, wait until Jobs are complete");
    public static final Flag DRY_RUN = Flag.text(
                    "dry-run", "Change nothing: client, or server to look up objects and have the server check them")
            .implying("unset");
    public static final Flag FORCE = Flag.toggle("force", "").deprecated("use --force-replace instead");
    public static final Flag FORCE_REPLACE =
            Flag.toggle("force-replace", "Replace objects in place of patching them; client-side only");
    public static final Flag FORCE_CONFLICTS =
            Flag.toggle("force-conflicts", "Take over fields that others manage, as a client-side patch always does");
    public static final Flag SERVER_SIDE =
            Flag.text("server-side", "Apply on the server: true, false, or by default auto, as the release was");
    public static final Flag SKIP_PREFLIGHT = Flag.toggle("skip-preflight", "Do not try the writes as dry runs first");
    public static final Flag RECREATE = Flag.toggle(
            "recreate-immutable", "Delete and recreate an object whose immutable field changes, unless it holds data");
    public static final Flag CLEANUP =
            Flag.toggle("cleanup-on-fail", "On failure, delete the objects that this change created");
    public static final Flag DELETE_DATA = Flag.toggle(
            "delete-data", "Also delete the claims, volumes, namespaces and CRDs that the new revision no longer has");
    public static final Flag TAKE_OWNERSHIP =
            Flag.toggle("take-ownership", "Adopt objects that exist, whoever they belong to");
    public static final Flag HISTORY_MAX =
            Flag.of("history-max", Flag.Type.INTEGER, "How many revisions to keep, or 0 for all; 10 by default");

    private ChangeFlags() {}

    public static <T extends Change<T>> T configure(T change, Settings settings) {
        Arguments arguments = settings.arguments();
        return change.description(arguments.text(DESCRIPTION))
                .hooks(!arguments.isOn(NO_HOOKS))
                .timeout(timeout(arguments))
                .waitStrategy(waitStrategy(settings));
    }

    public static <T extends Rollout<T>> T configureRollout(T rollout, Settings settings) {
        Arguments arguments = settings.arguments();
        requireOneForce(arguments);
        T configured = configure(rollout, settings)
                .dryRun(dryRun(settings))
                .waitForJobs(arguments.isOn(WAIT_FOR_JOBS))
                .preflight(!arguments.isOn(SKIP_PREFLIGHT))
                .recreateImmutable(arguments.isOn(RECREATE))
                .forceConflicts(arguments.isOn(FORCE_CONFLICTS))
                .forceReplace(arguments.isOn(FORCE_REPLACE) || arguments.isOn(FORCE));
        return switch (arguments.last(SERVER_SIDE).orElse("auto")) {
            case "auto" -> configured;
            case "true" -> configured.applyMethod(ApplyMethod.SERVER_SIDE);
            case "false" -> configured.applyMethod(ApplyMethod.CLIENT_SIDE);
            default ->
                throw new CommandException(
                        "invalid/unknown release server-side apply method: " + arguments.text(SERVER_SIDE));
        };
    }

    public static void requireOneForce(Arguments arguments) {
        arguments.requireAtMostOne(FORCE_REPLACE, FORCE_CONFLICTS);
        arguments.requireAtMostOne(FORCE, FORCE_CONFLICTS);
    }

    public static Duration timeout(Arguments arguments) {
        return arguments.duration(TIMEOUT).orElse(Duration.ofMinutes(5));
    }

    private static WaitStrategy waitStrategy(Settings settings) {
        String value = settings.arguments().text(WAIT);
        if (Flag.Type.SWITCH.accepts(value)) {
            settings.invocation()
                    .tell("Warning: --wait=" + value + " is deprecated; use --wait="
                            + (value.equals("true") ? "watcher" : "hookOnly"));
        }
        return switch (value) {
            case "watcher", "true" -> WaitStrategy.WATCHER;
            case "legacy" -> WaitStrategy.LEGACY;
            default -> WaitStrategy.HOOK_ONLY;
        };
    }

    private static DryRun dryRun(Settings settings) {
        String value = settings.arguments().last(DRY_RUN).orElse("none");
        if (value.equals("unset") || Flag.Type.SWITCH.accepts(value)) {
            String meant = value.equals("unset") || Arguments.isTrue(value) ? "client" : "none";
            settings.invocation()
                    .tell("Warning: --dry-run" + (value.equals("unset") ? "" : "=" + value)
                            + " is deprecated; use --dry-run=" + meant);
            value = meant;
        }
        return switch (value) {
            case "none" -> DryRun.NONE;
            case "client" -> DryRun.CLIENT;
            case "server" -> DryRun.SERVER;
            default ->
                throw new CommandException(
                        "invalid dry-run value (\"" + value + "\"). Must be \"none\", \"server\", or \"client\"");
        };
    }
}

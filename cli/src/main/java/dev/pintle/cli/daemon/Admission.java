package dev.pintle.cli.daemon;

import dev.pintle.cli.help.CommandRoute;
import dev.pintle.library.Pintle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.zone.ZoneRulesProvider;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;

/**
 * Decides, before a call begins, whether the daemon can serve it as a cold run would.
 *
 * @param rights the daemon's own, by {@link ProcessView#rights}
 * @param environment the daemon's own
 */
record Admission(String rights, int umask, Map<String, String> environment) {
    /** Variables that the C library or the launcher reads for a whole process. A daemon keeps those of its first command. */
    static final List<String> PER_PROCESS =
            List.of("LD_LIBRARY_PATH", "HOSTALIASES", "LOCALDOMAIN", "RES_OPTIONS", "PINTLE_JVM_CACHE");

    /** Variables that load code into a process, which only a cold run would have. */
    private static final List<String> PRELOADS = List.of("LD_PRELOAD", "LD_AUDIT", "DYLD_INSERT_LIBRARIES");

    /** The commands that change no release and ask nothing of the user. */
    private static final Set<String> SERVED = Set.of(
            "template",
            "lint",
            "values",
            "show",
            "search",
            "version",
            "env",
            "unittest",
            "validate",
            "list",
            "status",
            "get",
            "history",
            "diff",
            "plan");

    /** How a call is served. */
    enum Mode {
        COLD,
        /** Its output is held until it ends, and it can be run again without a difference. */
        HELD,
        /** It shows its progress, and what it writes would change a second run, so it can be declined only at first. */
        LIVE
    }

    Mode of(CallRequest request, long client) {
        String word = CommandRoute.of(request.arguments())
                .command()
                .map(command -> command.word().split(" ", 2)[0])
                .orElse("");
        if (!SERVED.contains(word)
                // After an update, a cold run that took over would find nothing to do, and so print less.
                || request.arguments().stream().anyMatch(argument -> argument.startsWith("--dependency-update"))
                // The first write is too late for this: it may save a login whose old token has just been spent.
                || request.umask() != umask
                || !suits(request.environment())
                || !ProcessView.rights(client).equals(rights)
                || !Files.isDirectory(Path.of(request.workingFolder()))) {
            return Mode.COLD;
        } else if (!word.equals("unittest")) {
            return Mode.HELD;
        }
        boolean mayNeedColdLate = request.arguments().stream()
                .anyMatch(argument ->
                        argument.startsWith("--watch") || argument.contains("/dev/") || argument.contains("/proc/"));
        return mayNeedColdLate ? Mode.COLD : Mode.LIVE;
    }

    private boolean suits(Map<String, String> callers) {
        return PER_PROCESS.stream().allMatch(name -> Objects.equals(callers.get(name), environment.get(name)))
                && PRELOADS.stream().noneMatch(callers::containsKey)
                // PostgreSQL's driver reads the process's own variables.
                && !"sql".equals(callers.get("HELM_DRIVER"))
                && clock(callers).isPresent();
    }

    /** The clock of a cold run. Empty for a {@code TZ} that is not a zone's name, which only the C library can read. */
    static Optional<Clock> clock(Map<String, String> callers) {
        String zone = callers.get("TZ");
        if (zone == null) {
            return Optional.of(Pintle.systemClock());
        }
        return ZoneRulesProvider.getAvailableZoneIds().contains(zone)
                ? Optional.of(Clock.system(TimeZone.getTimeZone(zone).toZoneId()))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return "Admission";
    }
}

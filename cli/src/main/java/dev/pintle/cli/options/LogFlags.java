package dev.pintle.cli.options;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The hidden flags that Helm has from its Kubernetes client's logger. Pintle logs requests, and only to standard error. */
public final class LogFlags {
    private static final int LEVEL_OF_REQUESTS = 6;
    static final Flag LEVEL = Flag.of(
                    "v", Flag.Type.INTEGER, "From 6 on, print each request to the cluster on standard error")
            .withLetter("v");

    /** The switches that ask for what Pintle does anyway, and so cannot be turned off. */
    private static final List<Flag> ALWAYS_ON = Stream.of(
                    "logtostderr",
                    "alsologtostderr",
                    "skip-headers",
                    "skip-log-headers",
                    "one-output",
                    "legacy-stderr-threshold-behavior")
            .map(name -> Flag.toggle(name, ""))
            .toList();

    private static final List<Flag> REFUSED = List.of(
            Flag.toggle("add-dir-header", ""),
            Flag.text("alsologtostderrthreshold", ""),
            Flag.text("log-backtrace-at", ""),
            Flag.text("log-dir", ""),
            Flag.text("log-file", ""),
            Flag.of("log-file-max-size", Flag.Type.COUNT, ""),
            Flag.text("stderrthreshold", ""),
            Flag.text("vmodule", ""));

    static final FlagGroup HIDDEN = new FlagGroup(
            "", Stream.concat(ALWAYS_ON.stream(), REFUSED.stream()).toList());

    private LogFlags() {}

    public static void check(Arguments arguments) {
        for (Flag flag : HIDDEN.flags()) {
            if (arguments.has(flag) && !isAsPintleLogs(flag, arguments)) {
                throw new CommandException("--" + flag.name() + "=" + arguments.text(flag)
                        + " is not supported: Pintle has one log, of requests, which -v 6 prints on standard error");
            }
        }
    }

    private static boolean isAsPintleLogs(Flag flag, Arguments arguments) {
        return ALWAYS_ON.contains(flag)
                ? arguments.isOn(flag)
                : List.of("", "false").contains(arguments.text(flag));
    }

    static Consumer<String> requestLog(Settings settings) {
        return settings.arguments().integer(LEVEL, 0) >= LEVEL_OF_REQUESTS ? settings.invocation()::tell : line -> {};
    }
}

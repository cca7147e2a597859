package dev.pintle.cli.command.release;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.options.Services;
import dev.pintle.release.Release;
import dev.pintle.release.Releases;
import java.util.Map;

/** The revision that a reading command names. */
final class StoredRelease {
    static final String NOT_FOUND = "release: not found";
    static final Flag REVISION = Flag.of("revision", Flag.Type.INTEGER, "The revision; by default the latest");

    private StoredRelease() {}

    static Release read(Services services) {
        return in(services.releases(), services.arguments());
    }

    static Release in(Releases releases, Arguments arguments) {
        String name = arguments.operands().get(0);
        return (isLatest(arguments) ? releases.find(name) : releases.find(name, arguments.integer(REVISION, 0)))
                .orElseThrow(() -> new CommandException(NOT_FOUND));
    }

    /** Helm shows its own labels too, unless a revision is named. */
    static Map<String, String> labels(Release release, Arguments arguments) {
        return isLatest(arguments) ? release.storageLabels() : release.labels();
    }

    private static boolean isLatest(Arguments arguments) {
        return arguments.integer(REVISION, 0) <= 0;
    }
}

package dev.pintle.cli.options;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.ChartCache;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.repository.ChartReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a command's chart comes from: this machine, a repository, a URL or a registry.
 *
 * @param download null for a chart that is still to be read from the path
 */
public record ChartSource(Path path, @Nullable ChartArchive download, Services services) {
    public static final Flag VERSION =
            Flag.text("version", "A version, or a range such as ^1.2; by default the newest release");
    public static final Flag DEVEL = Flag.toggle("devel", "Without --version, take prereleases too");
    public static final Flag SKIP_DIGEST =
            Flag.toggle("skip-digest-check", "Take an archive that does not have the digest in the index");
    static final Flag UPDATE = Flag.toggle("dependency-update", "If a dependency is missing, update them all first");

    private static final Flag REPO = Flag.text("repo", "The URL of a repository in which CHART is a name");
    private static final String HEADING = "Finding CHART, which may be a path, REPO/NAME, a URL or oci://HOST/PATH";

    public static final FlagGroup FINDING = new FlagGroup(HEADING, VERSION, DEVEL, REPO, SKIP_DIGEST);
    public static final FlagGroup FINDING_TO_RENDER = new FlagGroup(HEADING, VERSION, DEVEL, REPO, SKIP_DIGEST, UPDATE);

    /** Finds the chart that the last operand names. As in Helm, a path that exists wins over a repository's name. */
    public static ChartSource locate(Services services) {
        List<String> operands = services.arguments().operands();
        return locate(operands.get(operands.size() - 1).strip(), services);
    }

    public static ChartSource locate(String given, Services services) {
        return locate(given, "", services);
    }

    /** A version that is not empty takes the place of {@code --version}. */
    public static ChartSource locate(String given, String version, Services services) {
        if (isPath(given, services)) {
            Path path = services.invocation().path(given);
            if (given.isEmpty() || !Files.exists(path)) {
                throw new CommandException("path \"" + given + "\" not found");
            }
            return local(path, given, services);
        }
        ChartReference reference = reference(given, services.settings());
        return new ChartSource(
                Path.of(""),
                services.repositories()
                        .fetch(version.isEmpty() ? reference : reference.version(version))
                        .archive(),
                services);
    }

    private static boolean isPath(String given, Services services) {
        return services.arguments().text(REPO).isEmpty()
                && !given.contains("://")
                && (given.isEmpty()
                        || Files.exists(services.invocation().path(given))
                        || given.startsWith(".")
                        || Path.of(given).isAbsolute());
    }

    /** Whether a version picks among several charts, as it does not for a path or an archive's URL. */
    public static boolean hasVersions(String given, Services services) {
        return given.contains("://") ? given.startsWith("oci://") : !isPath(given, services);
    }

    /** What tells one chart's server from another's: a URL up to its path, or a repository's name. Empty for a path. */
    public static Optional<String> serverOf(String given, Services services) {
        String repository = services.arguments().text(REPO);
        String place = repository.isEmpty() || given.contains("://") ? given : repository;
        return isPath(given, services) ? Optional.empty() : Optional.of(place.replaceFirst("(?<![:/])/.*", ""));
    }

    private static ChartSource local(Path path, String given, Services services) {
        refuseCosignFlags(given, services.arguments());
        return new ChartSource(
                path,
                ProvenanceFlags.trusted(services.settings())
                        .map(keys -> keys.verify(path).archive())
                        .orElse(null),
                services);
    }

    public static void refuseCosignFlags(String localChart, Arguments arguments) {
        if (CosignFlags.isGiven(arguments)) {
            throw new CommandException(localChart
                    + " is refused: it is not in a registry, and only an oci:// chart can carry a cosign signature");
        }
    }

    /** The version or range that the flags ask for, or empty for the newest release. */
    public static String version(Arguments arguments) {
        String version = arguments.text(VERSION).strip();
        return version.isEmpty() && arguments.isOn(DEVEL) ? ">0.0.0-0" : version;
    }

    public static ChartReference reference(String given, Settings settings) {
        Arguments arguments = settings.arguments();
        ChartReference plain = ChartReference.of(given)
                .version(version(arguments))
                .inRepository(arguments.text(REPO))
                .access(AccessFlags.read(arguments))
                .checkDigest(!arguments.isOn(SKIP_DIGEST));
        ChartReference signed =
                ProvenanceFlags.trusted(settings).map(plain::signedBy).orElse(plain);
        return CosignFlags.verifier(settings).map(signed::verifiedBy).orElse(signed);
    }

    public Chart load() {
        Chart chart = loadAsItIs();
        if (download == null
                && services.arguments().isOn(UPDATE)
                && !chart.missingDependencies().isEmpty()) {
            DependencyFlags.fill(path, CommandName.DEPENDENCY_UPDATE, services, services.invocation()::announce);
            chart = Chart.load(path);
        }
        return warned(chart, services.invocation());
    }

    private Chart loadAsItIs() {
        Optional<Invocation.SharedJvm> shared = services.invocation().host().sharedJvm();
        if (shared.isPresent()) {
            ChartCache charts = shared.get().charts();
            return download == null ? charts.load(path) : charts.load(download);
        }
        return download == null ? Chart.load(path) : download.load();
    }

    /** Prints the warnings from loading the chart, and returns it. */
    public static Chart warned(Chart chart, Invocation invocation) {
        chart.warnings().forEach(warning -> invocation.tell("Warning: " + warning));
        return chart;
    }
}

package dev.pintle.cli.options;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.output.FetchReport;
import dev.pintle.repository.DependencyRequest;
import dev.pintle.repository.Repositories;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The flags that say how {@code charts/} is filled, and the filling of it. */
public final class DependencyFlags {
    public static final Flag SKIP_REFRESH = Flag.toggle("skip-refresh", "Use the indexes as they are cached");
    public static final Flag RECURSIVE =
            Flag.toggle("recursive", "First do the same for file:// dependencies and unpacked subcharts");

    private DependencyFlags() {}

    /** Updates or builds a chart's dependencies, also for {@code package -u} and others that have only some of the flags. */
    public static void fill(Path folder, CommandName how, Services services, Consumer<String> out) {
        Settings settings = services.settings();
        Arguments arguments = settings.arguments();
        DependencyRequest plain = DependencyRequest.of(folder)
                .refresh(!arguments.isOn(SKIP_REFRESH))
                .recursive(arguments.isOn(RECURSIVE))
                .checkDigests(!arguments.isOn(ChartSource.SKIP_DIGEST))
                .registryAccess(AccessFlags.read(arguments));
        DependencyRequest dated = settings.sourceDate().map(plain::archiveTime).orElse(plain);
        DependencyRequest signed =
                ProvenanceFlags.trusted(settings).map(dated::signedBy).orElse(dated);
        DependencyRequest request =
                CosignFlags.verifier(settings).map(signed::verifiedBy).orElse(signed);
        FetchReport report = new FetchReport(out, settings.isDebug());
        try {
            Repositories repositories = services.repositories(report);
            if (how == CommandName.DEPENDENCY_BUILD) {
                repositories.buildDependencies(request);
            } else {
                repositories.updateDependencies(request);
            }
        } catch (RuntimeException e) {
            report.failed(e);
            throw e;
        }
    }
}

package dev.pintle.cli;

import dev.pintle.repository.DependencyRequest;
import dev.pintle.repository.Repositories;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** {@code pintle dependency update} and {@code build}. */
record DependencyCommand(Commands which) implements Command {
    private static final Flag SKIP_REFRESH = Flag.toggle("skip-refresh", "Use the indexes as they are cached");
    private static final Flag RECURSIVE =
            Flag.toggle("recursive", "First do the same for file:// dependencies and unpacked subcharts");

    @Override
    public String operands() {
        return "[FOLDER]";
    }

    @Override
    public String example() {
        return "pintle " + which.word() + " shop --recursive";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(
                new FlagGroup("Flags", SKIP_REFRESH, RECURSIVE, ChartSource.SKIP_DIGEST),
                AccessFlags.REGISTRY,
                ProvenanceFlags.VERIFYING,
                CosignFlags.TRUST);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) {
        which.requireOperands(arguments, 0, 1);

        invocation.host().outlastSignals().run();
        fill(
                invocation.workingFolder().resolve(folder(arguments)),
                which,
                new Settings(arguments, invocation),
                invocation::announce);
    }

    static Path folder(Arguments arguments) {
        return Path.of(
                        arguments.operands().isEmpty()
                                ? ""
                                : arguments.operands().get(0))
                .normalize();
    }

    /** Also for the commands that update on the side, with as many of the flags as they have. */
    static void fill(Path folder, Commands how, Settings settings, Consumer<String> out) {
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
        try (Repositories repositories = Fetching.builder(settings, report).build()) {
            if (how == Commands.DEPENDENCY_BUILD) {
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

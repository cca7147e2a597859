package dev.pintle.cli.output;

import dev.pintle.repository.PlannedDependency;
import dev.pintle.repository.Refresh;
import dev.pintle.repository.Repository;
import dev.pintle.repository.RepositoryEvent;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Words the steps of refreshing indexes and saving dependencies, a line each, as Helm does. */
public final class FetchReport implements Consumer<RepositoryEvent> {
    public static final String UPDATED = "Update Complete. ⎈Happy Helming!⎈";

    private final Consumer<String> out;
    private final boolean isDebug;
    private boolean isSaving;

    public FetchReport(Consumer<String> out, boolean isDebug) {
        this.out = out;
        this.isDebug = isDebug;
    }

    @Override
    public void accept(RepositoryEvent event) {
        if (event instanceof RepositoryEvent.RefreshStarted started) {
            out.accept(
                    started.ofAddedRepositories()
                            ? "Hang tight while we grab the latest from your chart repositories..."
                            : "Getting updates for unmanaged Helm repositories...");
        } else if (event instanceof RepositoryEvent.RefreshEnded ended) {
            ended.results().forEach(result -> out.accept(line(result, ended.ofAddedRepositories())));
            if (ended.ofAddedRepositories()) {
                out.accept(UPDATED);
            }
        } else if (event instanceof RepositoryEvent.SavingStarted started) {
            isSaving = true;
            out.accept("Saving " + started.dependencies().size() + " charts");
            started.dependencies().stream()
                    .filter(each -> isDebug || each.source() != PlannedDependency.Source.FOLDER)
                    .map(FetchReport::line)
                    .forEach(out);
        } else if (event instanceof RepositoryEvent.SavingEnded ended) {
            isSaving = false;
            out.accept("Deleting outdated charts");
            ended.strayFiles()
                    .forEach(file -> out.accept("Could not verify " + file + " for deletion: file '" + file
                            + "' does not appear to be a gzipped archive; got '" + mediaType(file) + "' (Skipping)"));
        }
    }

    /** The type that Helm reports for a stray file. It sniffs a block of 512 bytes, and fills a shorter file up with zeros. */
    private static String mediaType(Path file) {
        return file.toFile().length() < 512 ? "application/octet-stream" : "text/plain; charset=utf-8";
    }

    public void failed(RuntimeException failure) {
        if (isSaving) {
            Failures.describe(failure).ifPresent(why -> out.accept("Save error occurred:  " + why));
        }
    }

    public static String line(Refresh result, boolean isAdded) {
        Repository repository = result.repository();
        String which = "an update from the \"" + (isAdded ? repository.name() : repository.displayUrl())
                + "\" chart repository";
        return result.failure()
                .map(why -> "...Unable to get " + which + (isAdded ? " (" + repository.displayUrl() + ")" : "")
                        + ":\n\t" + why)
                .orElse("...Successfully got " + which);
    }

    private static String line(PlannedDependency dependency) {
        String from = dependency.name() + " from repo " + dependency.repository();
        return switch (dependency.source()) {
            case UNPACKED ->
                "Dependency " + dependency.name()
                        + " did not declare a repository. Assuming it exists in the charts directory";
            case FOLDER -> "Archiving " + from;
            case DOWNLOAD -> "Downloading " + from;
            case EARLIER_DOWNLOAD -> "Already downloaded " + from;
        };
    }
}

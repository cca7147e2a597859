package dev.pintle.repository.internal.config;

import dev.pintle.repository.internal.index.RepositoryIndexes;
import dev.pintle.repository.internal.web.ChartRepository;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** Does {@code repo add} and {@code repo remove}, keeping the cached indexes in step with {@code repositories.yaml}. */
public record RepositoryList(RepositoryFile file, RepositoryIndexes indexes) {
    /** Adds it, and returns false if it was listed already. The download holds no lock, so the list is checked again after it. */
    public boolean add(ChartRepository repository, boolean replaces) {
        indexes.fileOf(repository);
        indexes.cacheOf(repository);
        if (!replaces && isListed(repository, file.read())) {
            return false;
        }
        AtomicBoolean hasIndex = new AtomicBoolean();
        try {
            indexes.refresh(repository, saveIndex -> {
                hasIndex.set(true);
                file.change(listed -> {
                    List<ChartRepository> changed =
                            replaces || !isListed(repository, listed) ? with(repository, listed) : listed;
                    saveIndex.run();
                    return changed;
                });
            });
        } catch (OperationFailure e) {
            throw hasIndex.get() ? e : repository.unusable(e);
        }
        return true;
    }

    private static boolean isListed(ChartRepository repository, List<ChartRepository> listed) {
        Optional<ChartRepository> namesake = ChartRepository.named(repository.name(), listed);
        if (namesake.isPresent() && !namesake.get().equals(repository)) {
            throw new OperationFailure(
                    FailureKind.CONFLICT,
                    "repository name (" + repository.name() + ") already exists, please specify a different name");
        }
        return namesake.isPresent();
    }

    private static List<ChartRepository> with(ChartRepository repository, List<ChartRepository> listed) {
        return ChartRepository.named(repository.name(), listed).isPresent()
                ? listed.stream()
                        .map(each -> each.name().equals(repository.name()) ? repository : each)
                        .toList()
                : Stream.concat(listed.stream(), Stream.of(repository)).toList();
    }

    public void remove(String name) {
        if (file.read().isEmpty()) {
            throw new OperationFailure("no repositories configured");
        }
        file.change(listed -> {
            ChartRepository doomed = ChartRepository.named(name, listed)
                    .orElseThrow(
                            () -> new OperationFailure(FailureKind.NOT_FOUND, "no repo named \"" + name + "\" found"));
            indexes.cacheOf(doomed).delete();
            return listed.stream().filter(each -> !each.name().equals(name)).toList();
        });
    }

    /** The repositories that {@code repo update} means by these names: all, if there are none. */
    public List<ChartRepository> toUpdate(List<String> names) {
        List<ChartRepository> listed = file.read();
        if (listed.isEmpty()) {
            throw new OperationFailure("no repositories found. You must add one before updating");
        }
        for (String name : names) {
            if (ChartRepository.named(name, listed).isEmpty()) {
                throw new OperationFailure(
                        FailureKind.NOT_FOUND,
                        "no repositories found matching '" + name + "'.  Nothing will be updated");
            }
        }
        return listed.stream()
                .filter(each -> names.isEmpty() || names.contains(each.name()))
                .toList();
    }
}

package dev.pintle.repository;

import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** Changes the list of repositories, and keeps their cached indexes in step with it. */
record RepositoryList(RepositoryContext context) {
    /** No lock is held during the download, so the list is checked again after it. */
    boolean add(Repository repository, boolean replaces) {
        RemoteFile.of(context, repository, "index.yaml");
        context.cacheOf(repository);
        if (!replaces && isListed(repository, context.repositoryFile().read())) {
            return false;
        }
        AtomicBoolean hasIndex = new AtomicBoolean();
        try {
            context.refresh(repository, saveIndex -> {
                hasIndex.set(true);
                context.repositoryFile().change(listed -> {
                    List<Repository> changed =
                            replaces || !isListed(repository, listed) ? with(repository, listed) : listed;
                    saveIndex.run();
                    return changed;
                });
            });
        } catch (OperationFailure e) {
            throw hasIndex.get() ? e : unusable(repository, e);
        }
        return true;
    }

    static OperationFailure unusable(Repository repository, OperationFailure cause) {
        return cause.during(
                "looks like \"" + repository.displayUrl() + "\" is not a valid chart repository or cannot be reached");
    }

    private static boolean isListed(Repository repository, List<Repository> listed) {
        Optional<Repository> namesake = named(repository.name(), listed);
        if (namesake.isPresent() && !namesake.get().equals(repository)) {
            throw new OperationFailure(
                    "repository name (" + repository.name() + ") already exists, please specify a different name");
        }
        return namesake.isPresent();
    }

    private static List<Repository> with(Repository repository, List<Repository> listed) {
        return named(repository.name(), listed).isPresent()
                ? listed.stream()
                        .map(each -> each.name().equals(repository.name()) ? repository : each)
                        .toList()
                : Stream.concat(listed.stream(), Stream.of(repository)).toList();
    }

    static Optional<Repository> named(String name, List<Repository> listed) {
        return listed.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    void remove(String name) {
        if (context.repositoryFile().read().isEmpty()) {
            throw new OperationFailure("no repositories configured");
        }
        context.repositoryFile().change(listed -> {
            Repository doomed =
                    named(name, listed).orElseThrow(() -> new OperationFailure("no repo named \"" + name + "\" found"));
            context.cacheOf(doomed).delete();
            return listed.stream().filter(each -> !each.name().equals(name)).toList();
        });
    }

    List<Refresh> update(List<String> names) {
        List<Repository> listed = context.repositoryFile().read();
        if (listed.isEmpty()) {
            throw new OperationFailure("no repositories found. You must add one before updating");
        }
        for (String name : names) {
            if (named(name, listed).isEmpty()) {
                throw new OperationFailure("no repositories found matching '" + name + "'.  Nothing will be updated");
            }
        }
        context.tell(new RepositoryEvent.RefreshStarted(true));
        return refresh(listed.stream()
                .filter(each -> names.isEmpty() || names.contains(each.name()))
                .toList());
    }

    List<Refresh> refresh(List<Repository> repositories) {
        return RepositoryContext.WORKERS.map(repositories, repository -> {
            try {
                RepositoryException.guard(() -> context.refresh(repository, Runnable::run));
                return new Refresh(repository, "");
            } catch (RepositoryException e) {
                return new Refresh(repository, String.valueOf(e.getMessage()));
            }
        });
    }
}

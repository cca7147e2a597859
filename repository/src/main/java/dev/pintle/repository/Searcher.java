package dev.pintle.repository;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.index.IndexEntry;
import dev.pintle.repository.internal.index.Versions;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Searches the cached indexes. A hit in a name ranks before one in the repository's name, the description or a keyword. */
record Searcher(RepositoryContext context, SearchQuery query) {
    private static final String BETWEEN_FIELDS = "\013";

    private record Ranked(long rank, String fullName, SearchHit hit) {}

    List<SearchHit> search() {
        List<Repository> repositories = context.repositoryFile().read();
        if (repositories.isEmpty()) {
            throw new OperationFailure("no repositories configured");
        }
        ToLongFunction<String> rank = ranking();
        Predicate<String> isWanted = versions();
        List<Ranked> found = new ArrayList<>();
        for (Repository repository : repositories) {
            chartsOf(repository).forEach((name, entries) -> {
                String fullName = repository.name() + "/" + name;
                for (IndexEntry entry : entries) {
                    long place = rank.applyAsLong(String.join(
                            BETWEEN_FIELDS,
                            entry.name(),
                            repository.name() + "/" + entry.name(),
                            entry.description(),
                            entry.keywords()));
                    if (place >= 0 && isWanted.test(entry.version())) {
                        found.add(new Ranked(place, fullName, new SearchHit(repository, name, entry)));
                    }
                }
            });
        }
        // The sort is stable, so each chart's versions stay newest first.
        found.sort(Comparator.comparingLong(Ranked::rank).thenComparing(Ranked::fullName));
        Set<String> shown = new HashSet<>();
        return found.stream()
                .filter(each -> shown.add(each.fullName()
                        + (query.wantsAllVersions ? " " + each.hit().version() : "")))
                .map(Ranked::hit)
                .toList();
    }

    /** The number of the first field with a match, or -1. */
    private ToLongFunction<String> ranking() {
        if (query.isExpression) {
            Regexp expression = Budget.run(() -> Regexp.compile(GoString.of(query.text)));
            return line -> fieldAt(GoString.of(line), expression.indexIn(GoString.of(line)));
        }
        String term = query.text.toLowerCase(Locale.ROOT);
        return line -> {
            String lower = line.toLowerCase(Locale.ROOT);
            return fieldAt(lower, lower.indexOf(term));
        };
    }

    private static long fieldAt(String line, int index) {
        return index < 0
                ? -1
                : line.chars()
                        .limit(index)
                        .filter(c -> c == BETWEEN_FIELDS.charAt(0))
                        .count();
    }

    private Predicate<String> versions() {
        try {
            VersionRange range = Versions.range(query.range);
            return version -> range.allows(Version.parse(version));
        } catch (OperationFailure e) {
            throw e.during("an invalid version/constraint format");
        }
    }

    private Map<String, List<IndexEntry>> chartsOf(Repository repository) {
        try {
            return context.cacheOf(repository).read().charts();
        } catch (OperationFailure e) {
            context.warn(
                    "repo is corrupt or missing: " + repository.name() + " (try 'repo update'): " + e.getMessage());
            return Map.of();
        }
    }
}

package dev.pintle.repository.internal.search;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.index.IndexEntry;
import dev.pintle.repository.internal.index.RepositoryIndexes;
import dev.pintle.repository.internal.index.Versions;
import dev.pintle.repository.internal.web.ChartRepository;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * A search of the cached indexes. A hit in a name ranks before one in the repository's name, the description or a keyword.
 *
 * @param isExpression whether the text is a regular expression
 * @param range the versions that count
 */
public record IndexSearch(String text, boolean isExpression, String range, boolean wantsAllVersions) {
    private static final String BETWEEN_FIELDS = "\013";

    /** One version of a chart, under the name that its repository lists it by. */
    public record Hit(ChartRepository repository, String name, IndexEntry entry) {}

    private record Ranked(long rank, String fullName, Hit hit) {}

    /** The best matches come first. A repository whose index cannot be read is left out, with a warning. */
    public List<Hit> run(List<ChartRepository> repositories, RepositoryIndexes indexes, Consumer<String> warnings) {
        if (repositories.isEmpty()) {
            throw new OperationFailure("no repositories configured");
        }
        ToLongFunction<String> rank = ranking();
        VersionRange wanted = parsedRange();
        List<Ranked> found = new ArrayList<>();
        for (ChartRepository repository : repositories) {
            try {
                indexes.cacheOf(repository)
                        .readCharts((name, entries) -> matches(repository, name, entries, rank, wanted))
                        .values()
                        .forEach(found::addAll);
            } catch (OperationFailure e) {
                warnings.accept(
                        "repo is corrupt or missing: " + repository.name() + " (try 'repo update'): " + e.getMessage());
            }
        }
        // The sort is stable, so each chart's versions stay newest first.
        found.sort(Comparator.comparingLong(Ranked::rank).thenComparing(Ranked::fullName));
        Set<String> shown = new HashSet<>();
        return found.stream()
                .filter(each -> shown.add(each.fullName()
                        + (wantsAllVersions ? " " + each.hit().entry().version() : "")))
                .map(Ranked::hit)
                .toList();
    }

    /** The versions of one chart that may be shown: all that match, or else the newest of those that match best. */
    private List<Ranked> matches(
            ChartRepository repository,
            String name,
            List<IndexEntry> newestFirst,
            ToLongFunction<String> rank,
            VersionRange wanted) {
        String fullName = repository.name() + "/" + name;
        List<Ranked> matches = new ArrayList<>();
        IndexEntry previous = null;
        long place = -1;
        for (IndexEntry entry : newestFirst) {
            if (previous == null || !haveSameSearchedFields(previous, entry)) {
                place = rank.applyAsLong(String.join(
                        BETWEEN_FIELDS,
                        entry.name(),
                        repository.name() + "/" + entry.name(),
                        entry.description(),
                        entry.keywords()));
            }
            previous = entry;
            boolean wouldShow = wantsAllVersions
                    || matches.isEmpty()
                    || place < matches.get(0).rank();
            if (place >= 0 && wouldShow && wanted.allows(Version.parse(entry.version()))) {
                if (!wantsAllVersions) {
                    matches.clear();
                }
                matches.add(new Ranked(place, fullName, new Hit(repository, name, entry)));
            }
        }
        return matches;
    }

    private static boolean haveSameSearchedFields(IndexEntry one, IndexEntry other) {
        return one.name().equals(other.name())
                && one.description().equals(other.description())
                && one.keywords().equals(other.keywords());
    }

    /** The number of the first field with a match, or -1. */
    private ToLongFunction<String> ranking() {
        if (isExpression) {
            Regexp expression = Budget.run(() -> Regexp.compile(GoString.of(text)));
            return line -> fieldAt(GoString.of(line), expression.indexIn(GoString.of(line)));
        }
        String term = text.toLowerCase(Locale.ROOT);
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

    VersionRange parsedRange() {
        try {
            return Versions.range(range);
        } catch (OperationFailure e) {
            throw e.during("an invalid version/constraint format");
        }
    }
}

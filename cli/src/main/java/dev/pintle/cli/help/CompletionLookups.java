package dev.pintle.cli.help;

import dev.pintle.cli.options.Services;
import dev.pintle.release.ListQuery;
import dev.pintle.release.Release;
import dev.pintle.release.Releases;
import dev.pintle.repository.Repository;
import dev.pintle.repository.SearchHit;
import dev.pintle.repository.SearchQuery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The names that completion finds in the cluster and in the cached indexes. It downloads no index. */
record CompletionLookups(Services services) {
    CompletionReply releases(String start) {
        Releases releases = services.releases();
        return CompletionReply.of(
                releases.list(ListQuery.all().nameMatching("^" + start.replaceAll("[^\\w-]", ".")))
                        .releases(),
                Release::name,
                release -> release.chartName() + "-" + release.chartVersion() + ", " + release.status());
    }

    CompletionReply revisions(String name) {
        return CompletionReply.of(
                services.releases().history(name, Integer.MAX_VALUE),
                release -> String.valueOf(release.revision()),
                Release::description);
    }

    CompletionReply namespaces() {
        return CompletionReply.of(services.releases().namespaces());
    }

    CompletionReply repositories() {
        return CompletionReply.of(
                services.repositories().list(),
                Repository::name,
                repository -> repository.url().replaceFirst("//[^/]*@", "//").replaceFirst("\\?.*", ""));
    }

    /** Completes a chart: with repositories and folders until a repository is chosen, and then with its charts. */
    CompletionReply charts(String start) {
        List<String> prefixes = services.repositories().list().stream()
                .map(repository -> repository.name() + "/")
                .toList();
        Optional<String> chosen = prefixes.stream().filter(start::startsWith).findFirst();
        if (chosen.isPresent()) {
            return CompletionReply.of(
                    services.repositories().search(SearchQuery.of(chosen.get())),
                    CompletionLookups::reference,
                    SearchHit::description);
        } else if (prefixes.stream().noneMatch(prefix -> prefix.startsWith(start))) {
            return CompletionReply.FILES;
        }
        return new CompletionReply(
                CompletionReply.of(Stream.concat(prefixes.stream(), folders().stream())
                                .toList())
                        .meanings(),
                CompletionReply.NO_SPACE);
    }

    CompletionReply versions(String chart) {
        List<SearchHit> hits =
                services.repositories().search(SearchQuery.of(chart).allVersions(true));
        return CompletionReply.of(
                hits.stream().filter(hit -> reference(hit).equals(chart)).toList(),
                SearchHit::version,
                SearchHit::appVersion);
    }

    /** A shell offers files only when it is given no words, so these are named along with the repositories. */
    private List<String> folders() {
        try (Stream<Path> files = Files.list(services.invocation().workingFolder())) {
            return files.filter(
                            file -> Files.isDirectory(file) || file.toString().endsWith(".tgz"))
                    .map(file -> file.getFileName() + (Files.isDirectory(file) ? "/" : ""))
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    private static String reference(SearchHit hit) {
        return hit.repository().name() + "/" + hit.name();
    }
}

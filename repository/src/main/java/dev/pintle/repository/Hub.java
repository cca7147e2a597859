package dev.pintle.repository;

import dev.pintle.repository.internal.index.IndexEntry;
import dev.pintle.repository.internal.web.Call;
import dev.pintle.repository.internal.web.TlsFiles;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;

/** Artifact Hub's search, in the form that it offers to Helm. */
record Hub(RepositoryContext context, String endpoint) {
    List<SearchHit> search(String text) {
        try {
            String url = Urls.withParameter(Urls.join(endpoint, "api/chartsvc/v1/charts/search"), "q", text);
            return Json.read(context.fetch(new Call("GET", Urls.parse(url), TlsFiles.NONE))
                            .body())
                    .items("data")
                    .stream()
                    .map(this::hit)
                    .toList();
        } catch (OperationFailure e) {
            throw e.during("unable to perform search against \"" + Urls.shown(endpoint) + "\"");
        }
    }

    private SearchHit hit(JsonValue chart) {
        JsonValue about = chart.at("attributes");
        JsonValue latest = chart.at("relationships", "latestChartVersion", "data");
        String page = chart.text("artifactHub", "packageUrl");
        return new SearchHit(
                Repository.of(about.text("repo", "name"), about.text("repo", "url"), Access.standard()),
                about.text("name"),
                new IndexEntry(
                        about.text("name"),
                        latest.text("version"),
                        latest.text("app_version"),
                        about.text("description"),
                        "",
                        "",
                        page.isEmpty() ? endpoint + "/charts/" + chart.text("id") : page));
    }
}

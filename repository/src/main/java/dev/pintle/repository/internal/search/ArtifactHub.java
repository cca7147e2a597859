package dev.pintle.repository.internal.search;

import dev.pintle.repository.internal.index.IndexEntry;
import dev.pintle.repository.internal.web.ChartRepository;
import dev.pintle.repository.internal.web.Downloader;
import dev.pintle.repository.internal.web.ServerAccess;
import dev.pintle.repository.internal.web.TlsFiles;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.WebRequest;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;

/** Artifact ArtifactHub's search, in the form that it offers to Helm. */
public record ArtifactHub(Downloader downloader, String endpoint) {
    public List<IndexSearch.Hit> search(String text) {
        try {
            String url = Urls.withParameter(Urls.join(endpoint, "api/chartsvc/v1/charts/search"), "q", text);
            return Json.read(downloader.read(new WebRequest("GET", Urls.parse(url), TlsFiles.NONE)))
                    .items("data")
                    .stream()
                    .map(this::hit)
                    .toList();
        } catch (OperationFailure e) {
            throw e.during("unable to perform search against \"" + Urls.shown(endpoint) + "\"");
        }
    }

    private IndexSearch.Hit hit(JsonValue chart) {
        JsonValue about = chart.at("attributes");
        JsonValue latest = chart.at("relationships", "latestChartVersion", "data");
        String page = chart.text("artifactHub", "packageUrl");
        return new IndexSearch.Hit(
                new ChartRepository(about.text("repo", "name"), about.text("repo", "url"), ServerAccess.NONE),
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

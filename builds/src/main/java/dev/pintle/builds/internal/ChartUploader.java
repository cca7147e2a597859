package dev.pintle.builds.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.repository.internal.Sha256;
import dev.pintle.repository.internal.fetch.Artifact;
import dev.pintle.repository.internal.web.ServerAccess;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.WebClient;
import dev.pintle.repository.internal.web.WebRequest;
import dev.pintle.repository.internal.web.WebResponse;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.util.UUID;
import java.util.regex.Pattern;

/** Uploads a packaged chart, and the provenance file beside it, to a chart repository that has an API for that. */
public record ChartUploader(WebClient web, ServerAccess access) {
    private static final Pattern MUSEUM_API = Pattern.compile("(.*)/api((?:/.+)?)/charts");
    private static final int LONGEST_REASON = 300;

    /** The URL that {@code repo add} takes, given that or the URL of ChartMuseum's API. */
    public static String museumRepository(String url) {
        return MUSEUM_API.matcher(Urls.withoutFinalSlashes(url)).replaceFirst("$1$2");
    }

    /** Whether the archive at the URL has a provenance file that does not cover this chart. A login that may not read sees none. */
    public boolean hasOtherSigned(String archiveUrl, Artifact chart) {
        WebRequest request = request("GET", Urls.parse(archiveUrl + ".prov"));
        WebResponse response = web.send(request);
        if (response.status() >= 500 || response.status() == 429) {
            throw new OperationFailure("cannot tell whether " + chart.fileName() + " is signed already: " + request
                    + ": " + response.status());
        }
        String provenance = new String(response.body(), UTF_8);
        return response.isSuccess()
                && provenance.contains("-----BEGIN PGP SIGNATURE-----")
                && !provenance.contains(Sha256.of(chart.content()));
    }

    /** One form has both files, so the chart is never listed without its signature. */
    public void toChartMuseum(String url, Artifact chart, boolean replaces) {
        URI given = Urls.parse(Urls.withoutFinalSlashes(url));
        String path = given.getRawPath();
        String api = Urls.origin(given) + (MUSEUM_API.matcher(path).matches() ? path : "/api" + path + "/charts");
        String boundary = "pintle-" + UUID.randomUUID();
        ByteArrayOutputStream form = new ByteArrayOutputStream();
        addPart(form, boundary, "chart", "chart.tgz", chart.content());
        if (chart.provenance() != null) {
            addPart(form, boundary, "prov", "chart.tgz.prov", chart.provenance());
        }
        form.writeBytes(("--" + boundary + "--\r\n").getBytes(UTF_8));
        send(request("POST", Urls.parse(api + (replaces ? "?force=true" : "")))
                .body("multipart/form-data; boundary=" + boundary, form.toByteArray()));
    }

    /** ChartMuseum names a file by its content, so the name in the form need not be escaped. */
    private static void addPart(
            ByteArrayOutputStream form, String boundary, String field, String name, byte[] content) {
        form.writeBytes(("--" + boundary + "\r\nContent-Disposition: form-data; name=\"" + field + "\"; filename=\""
                        + name + "\"\r\nContent-Type: application/octet-stream\r\n\r\n")
                .getBytes(UTF_8));
        form.writeBytes(content);
        form.writeBytes("\r\n".getBytes(UTF_8));
    }

    /** For Artifactory and Nexus. The chart goes first, so that a refusal leaves the signature of the earlier one. */
    public void put(String url, Artifact chart, boolean sendsChecksum) {
        put(Urls.join(url, chart.fileName()), chart.content(), sendsChecksum);
        if (chart.provenance() != null) {
            put(Urls.join(url, chart.fileName() + ".prov"), chart.provenance(), sendsChecksum);
        }
    }

    private void put(String url, byte[] content, boolean sendsChecksum) {
        send(request("PUT", Urls.parse(url))
                .header("X-Checksum-Sha256", sendsChecksum ? Sha256.of(content) : "")
                .body("application/octet-stream", content));
    }

    private WebRequest request(String method, URI url) {
        WebRequest request = new WebRequest(method, url, access.tls());
        return access.hasCredentials()
                ? request.authorization(Header.basic("Authorization", access.username(), access.password()), false)
                : request;
    }

    private void send(WebRequest request) {
        WebResponse response = web.send(request);
        if (!response.isSuccess()) {
            throw new OperationFailure(
                    (request + ": " + response.status() + " " + response.reason()).strip() + reasonIn(response));
        }
    }

    /** The server's own words, unless they are a web page or repeat the credentials. */
    private String reasonIn(WebResponse response) {
        String body = new String(response.body(), UTF_8)
                .replaceAll("[\\s\\p{Cc}]+", " ")
                .strip();
        boolean repeatsLogin = access.hasCredentials()
                && (body.contains(access.password())
                        || body.contains(Header.basic("Authorization", access.username(), access.password())
                                .value()));
        return body.isEmpty() || body.startsWith("<") || repeatsLogin
                ? ""
                : ": " + body.substring(0, Math.min(body.length(), LONGEST_REASON));
    }
}

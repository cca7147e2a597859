package dev.pintle.repository.internal.web;

import dev.pintle.support.internal.http.Header;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request, and how far its answer is trusted. One thread builds it and hands it to {@link WebClient}. */
public final class WebRequest {
    /** Helm's timeout for a download. */
    public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);

    final String method;
    final URI url;
    final TlsFiles tls;
    final List<Header> headers = new ArrayList<>();

    @Nullable
    Header authorization;

    boolean authorizesOtherPorts;
    byte[] body = {};
    Duration timeout = DEFAULT_TIMEOUT;
    Duration silence = DEFAULT_TIMEOUT;
    int limitInMebibytes = 32;

    @Nullable
    Path file;

    String label = "";

    public WebRequest(String method, URI url, TlsFiles tls) {
        this.method = method;
        this.url = url;
        this.tls = tls;
        this.authorization = Urls.address(url).loginAs("Authorization").orElse(null);
    }

    public URI url() {
        return url;
    }

    /** The same request for another URL, without its credentials. */
    public WebRequest movedTo(URI target) {
        WebRequest moved =
                new WebRequest(method, target, tls).timeout(timeout, silence).download(label, limitInMebibytes);
        moved.headers.addAll(headers);
        moved.body = body;
        moved.file = file;
        return moved;
    }

    /** Adds a header, unless its value is empty. */
    public WebRequest header(String name, String value) {
        if (!value.isEmpty()) {
            headers.add(new Header(name, value));
        }
        return this;
    }

    /** Sets the credentials. They follow a redirect within its origin or, if asked, within its host. They never go to another host, or from TLS to plain HTTP. */
    public WebRequest authorization(Header header, boolean forOtherPorts) {
        authorization = header;
        authorizesOtherPorts = forOtherPorts;
        return this;
    }

    public WebRequest body(String contentType, byte[] content) {
        body = content;
        return header("Content-Type", contentType);
    }

    /** How long each attempt may take as a whole. With zero, it ends only if the server is silent for the default timeout. */
    public WebRequest timeout(Duration time) {
        return timeout(time, time.isZero() ? DEFAULT_TIMEOUT : time.plusSeconds(1));
    }

    /** How long each attempt may take as a whole, and how long the server may be silent within that. */
    public WebRequest timeout(Duration time, Duration longestSilence) {
        timeout = time;
        silence = longestSilence;
        return this;
    }

    /** For a small answer from a service, which fails after a minute of silence. */
    public WebRequest expectingPromptAnswer() {
        return timeout(DEFAULT_TIMEOUT, Duration.ofMinutes(1));
    }

    /** A large answer, whose progress is reported under the label. */
    public WebRequest download(String progressLabel, int mostMebibytes) {
        label = progressLabel;
        limitInMebibytes = mostMebibytes;
        return this;
    }

    /** The body of a successful answer goes there, and not into memory. */
    public WebRequest into(Path target) {
        file = target;
        return this;
    }

    @Override
    public String toString() {
        return method + " \"" + Urls.shown(url) + "\"";
    }
}

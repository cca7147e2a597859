package dev.pintle.release.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.net.internal.json.Json;
import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.net.internal.work.Interruption;
import dev.pintle.net.internal.work.Workers;
import dev.pintle.release.internal.transport.Request;
import dev.pintle.release.internal.transport.Response;
import dev.pintle.release.internal.transport.Transport;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** JSON requests to one API server. Thread-safe. A refusal or a lost connection is an {@link ApiFailure}. */
public final class ApiClient {
    public static final String JSON = "application/json";

    private static final int MAX_RETRIES = 10;
    private static final long MAX_RETRY_SECONDS = 60;

    /** A release record can be a megabyte, so this bounds one page to about a hundred. */
    private static final int PAGE_SIZE = 100;

    /** An answer to a write. */
    public record Written(Tree object, boolean isNew) {}

    private final Transport transport;
    private final Throttle throttle;
    private final Consumer<String> warnings;

    public ApiClient(Transport transport, Throttle throttle, Consumer<String> warnings) {
        this.transport = transport;
        this.throttle = throttle;
        this.warnings = warnings;
    }

    /** As many as may have a request under way at once. */
    public Workers workers() {
        return new Workers(throttle.concurrency());
    }

    public Tree get(Target target) {
        return get(target, JSON);
    }

    public Tree get(Target target, String accept) {
        return exchange(new Request("GET", target.toString(), accept, null)).object();
    }

    /** Empty if the server has no such thing. */
    public Optional<Tree> find(Target target) {
        return unlessMissing(() -> get(target));
    }

    public static <T> Optional<T> unlessMissing(Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (ApiFailure e) {
            if (e.status() == ApiFailure.NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Hands over the items page by page, and returns the last page, which has the list's kind and version. */
    public Tree list(Target collection, Consumer<Tree> eachItem) {
        String next = "";
        while (true) {
            try {
                Tree page = get(collection.with("limit", PAGE_SIZE).with("continue", next));
                page.items("items").forEach(eachItem);
                next = page.text("metadata", "continue");
                if (next.isEmpty()) {
                    return page;
                }
            } catch (ApiFailure e) {
                // With an expired token comes one that goes on from the same key in a newer snapshot.
                next = e.body().text("metadata", "continue");
                if (e.status() != ApiFailure.GONE || next.isEmpty()) {
                    throw e;
                }
            }
        }
    }

    public List<Tree> list(Target collection) {
        List<Tree> items = new ArrayList<>();
        list(collection, items::add);
        return items;
    }

    public Written send(String method, Target target, Tree body) {
        return exchange(new Request(method, target.toString(), JSON, new Request.Body(JSON, Json.write(body))));
    }

    public Written patch(Target target, String contentType, Tree body) {
        return exchange(new Request("PATCH", target.toString(), JSON, new Request.Body(contentType, Json.write(body))));
    }

    public String text(Target target) {
        return call(
                new Request("GET", target.toString(), "*/*", null),
                response -> new String(response.body().readAllBytes(), UTF_8));
    }

    /** Hands over each event as it comes, until the server ends the stream. */
    public void watch(Target collection, Consumer<Tree> eachEvent) {
        call(new Request("GET", collection.with("watch", true).toString(), JSON, null), response -> {
            BufferedReader lines = new BufferedReader(new InputStreamReader(response.body(), UTF_8));
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                eachEvent.accept(parse(line.getBytes(UTF_8)));
            }
            return response;
        });
    }

    private Written exchange(Request request) {
        return call(request, response -> new Written(parse(response.body().readAllBytes()), response.status() == 201));
    }

    private static Tree parse(byte[] answer) throws IOException {
        try {
            return answer.length == 0 ? Tree.EMPTY : Json.read(answer);
        } catch (OperationFailure e) {
            throw new IOException("the answer is not that of a Kubernetes API server: " + e.getMessage(), e);
        }
    }

    private interface Reader<T> {
        T read(Response response) throws IOException;
    }

    private <T> T call(Request request, Reader<T> reader) {
        for (int retries = 0; ; retries++) {
            Interruption.check();
            throttle.awaitTurn();
            Optional<Duration> pause;
            try (Response response = send(request)) {
                response.header("warning").forEach(this::warn);
                if (response.status() / 100 == 2) {
                    return reader.read(response);
                }
                pause = retryAfter(response);
                if (pause.isEmpty() || retries == MAX_RETRIES) {
                    throw ApiFailure.of(response.status(), response.body().readNBytes(1 << 20));
                }
            } catch (IOException e) {
                Interruption.check();
                throw ApiFailure.unanswered(describe(request) + ": " + e.getMessage(), e);
            }
            Interruption.sleep(pause.get());
        }
    }

    private Response send(Request request) {
        try {
            return transport.send(request);
        } catch (InterruptedException e) {
            throw Interruption.raise();
        } catch (IOException e) {
            Interruption.check();
            throw ApiFailure.unanswered(String.valueOf(e.getMessage()), e);
        }
    }

    /** A busy server asks for the request again, and has then done nothing with it. */
    private static Optional<Duration> retryAfter(Response response) {
        return response.header("retry-after").stream()
                .filter(seconds ->
                        (response.status() == 429 || response.status() >= 500) && seconds.matches("\\d{1,9}"))
                .findFirst()
                .map(seconds -> Duration.ofSeconds(Math.min(Long.parseLong(seconds), MAX_RETRY_SECONDS)));
    }

    private String describe(Request request) {
        return request.method() + " \"" + transport.server() + request.target().replaceFirst("\\?.*", "") + "\"";
    }

    /** The header is {@code 299 - "text"}. */
    private void warn(String header) {
        int open = header.indexOf('"');
        if (header.startsWith("299 ") && open > 0 && header.endsWith("\"") && open < header.length() - 1) {
            warnings.accept(header.substring(open + 1, header.length() - 1).replaceAll("\\\\(.)", "$1"));
        }
    }
}

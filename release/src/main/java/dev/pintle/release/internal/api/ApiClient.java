package dev.pintle.release.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.release.internal.transport.Request;
import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.support.internal.http.HttpResponse;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** JSON requests to one API server. Thread-safe. What may pass is tried again; any other refusal or lost connection is an {@link ApiFailure}. */
public final class ApiClient {
    public static final String JSON = "application/json";

    /** Asks for a list of only the metadata, or else of whole objects. */
    public static final String METADATA_LIST =
            "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1," + JSON;

    /** Stands for an object that the user may not read, and that may or may not exist. It has no fields. */
    public static final JsonValue UNREADABLE = new JsonValue("unreadable");

    /** A release record can be a megabyte, so this bounds one page to about a hundred. */
    private static final int PAGE_SIZE = 100;

    /** An API server answers within a minute, if only with a timeout, so after this the connection is dead. */
    private static final Duration STANDARD_SILENCE = Duration.ofSeconds(65);

    /** For a request that is better given up or repeated early than waited for. */
    private static final Duration SHORT_SILENCE = Duration.ofSeconds(4);

    /** The server ends a watch after so long. One that is silent for much longer is on a dead connection. */
    private static final Duration WATCH_TIME = Duration.ofSeconds(25);

    /** How requests are made. */
    private enum Mode {
        STANDARD,
        NO_RETRIES,
        DRY_RUN
    }

    /** An answer to a write. */
    public record Written(JsonValue object, boolean isNew) {}

    private final Transport transport;
    private final Throttle throttle;
    private final Consumer<String> warnings;

    private final Runnable guard;
    private final Mode mode;
    private final Duration silence;
    private final AtomicBoolean hasAnswered;
    private volatile Duration lastWait = Duration.ZERO;

    /** The guard runs before each request, and may throw to prevent it. */
    public ApiClient(Transport transport, Throttle throttle, Consumer<String> warnings, Runnable guard) {
        this(transport, throttle, warnings, guard, Mode.STANDARD, STANDARD_SILENCE, new AtomicBoolean());
    }

    private ApiClient(
            Transport transport,
            Throttle throttle,
            Consumer<String> warnings,
            Runnable guard,
            Mode mode,
            Duration silence,
            AtomicBoolean hasAnswered) {
        this.transport = transport;
        this.throttle = throttle;
        this.warnings = warnings;
        this.guard = guard;
        this.mode = mode;
        this.silence = silence;
        this.hasAnswered = hasAnswered;
    }

    /** For what is only nice to know, and must not hold up the operation. */
    public ApiClient withoutRetries() {
        return new ApiClient(transport, throttle, warnings, guard, Mode.NO_RETRIES, SHORT_SILENCE, hasAnswered);
    }

    /** A client whose writes the server checks and answers, but does not store. It cannot delete. */
    public ApiClient dryRunning() {
        return new ApiClient(transport, throttle, warnings, guard, Mode.DRY_RUN, silence, hasAnswered);
    }

    /** For the heartbeat: with no rate limit and no guard, and quick to leave a silent connection for a new one. */
    public ApiClient urgent() {
        return new ApiClient(transport, new Throttle(0, 0), warnings, () -> {}, mode, SHORT_SILENCE, hasAnswered);
    }

    /** As many as may have a request under way at once. */
    public Workers workers() {
        return new Workers(throttle.concurrency());
    }

    public JsonValue get(RequestPath target) {
        return get(target, JSON);
    }

    public JsonValue get(RequestPath target, String accept) {
        return exchange(new Request("GET", target.toString(), accept, null, silence), Optional::empty)
                .object();
    }

    /** Empty if the server has no such thing. */
    public Optional<JsonValue> find(RequestPath target) {
        return unlessMissing(() -> get(target));
    }

    /** The object, {@link JsonValue#MISSING} if there is none, or {@link #UNREADABLE}. */
    public JsonValue findUnlessForbidden(RequestPath target) {
        try {
            return find(target).orElse(JsonValue.MISSING);
        } catch (ApiFailure e) {
            if (e.status() == ApiFailure.FORBIDDEN) {
                return UNREADABLE;
            }
            throw e;
        }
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
    public JsonValue list(RequestPath collection, Consumer<JsonValue> eachItem) {
        return list(collection, JSON, PAGE_SIZE, eachItem);
    }

    public JsonValue list(RequestPath collection, String accept, int pageSize, Consumer<JsonValue> eachItem) {
        String next = "";
        while (true) {
            try {
                JsonValue page = get(collection.with("limit", pageSize).with("continue", next), accept);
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

    public List<JsonValue> list(RequestPath collection) {
        List<JsonValue> items = new ArrayList<>();
        list(collection, items::add);
        return items;
    }

    /** For a request that is safe to repeat. */
    public Written send(String method, RequestPath target, JsonValue body) {
        return once(method, target, JSON, body, Optional::empty);
    }

    /** For a patch that is safe to repeat. */
    public Written patch(RequestPath target, String contentType, JsonValue body) {
        return once("PATCH", target, contentType, body, Optional::empty);
    }

    /** A merge patch of the object's metadata, whose answer has only the metadata. It must be safe to repeat. */
    public JsonValue patchMetadata(RequestPath target, JsonValue metadata) {
        Request.Body patch = new Request.Body(
                "application/merge-patch+json", Json.write(JsonValue.EMPTY.with("metadata", metadata)));
        String accept = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1," + JSON;
        return exchange(new Request("PATCH", toWrite(target), accept, patch, silence), Optional::empty)
                .object();
    }

    /** After a failure that may have come too late to stop the write, it is repeated only if the check finds no effect. */
    public Written once(
            String method,
            RequestPath target,
            String contentType,
            JsonValue body,
            Supplier<Optional<Written>> effectCheck) {
        if (mode == Mode.DRY_RUN && method.equals("DELETE")) {
            // The server takes the options of a delete from its body, and would not see dryRun in the query.
            throw new IllegalStateException("a dry run cannot delete");
        }
        return exchange(
                new Request(method, toWrite(target), JSON, new Request.Body(contentType, Json.write(body)), silence),
                effectCheck);
    }

    private String toWrite(RequestPath target) {
        return (mode == Mode.DRY_RUN ? target.with("dryRun", "All") : target).toString();
    }

    /** A dry run does not wait for a webhook to come back, since its failure refuses nothing. */
    private boolean mayRetry(ApiFailure failure) {
        return mode == Mode.STANDARD || (mode == Mode.DRY_RUN && !failure.isFromAdmission());
    }

    public String text(RequestPath target) {
        return call(
                new Request("GET", target.toString(), "*/*", null, silence),
                response -> new String(response.body().readAllBytes(), UTF_8),
                Optional::empty);
    }

    /** Hands over each event as it comes, until the server ends the stream. */
    public void watch(RequestPath collection, Consumer<JsonValue> eachEvent) {
        withoutRetries()
                .call(
                        new Request(
                                "GET",
                                collection
                                        .with("timeoutSeconds", WATCH_TIME.toSeconds())
                                        .with("watch", true)
                                        .toString(),
                                JSON,
                                null,
                                WATCH_TIME.plusSeconds(10)),
                        response -> {
                            BufferedReader lines = new BufferedReader(new InputStreamReader(response.body(), UTF_8));
                            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                                if (!line.isEmpty()) {
                                    eachEvent.accept(parse(line.getBytes(UTF_8)));
                                }
                            }
                            return response;
                        },
                        Optional::empty);
    }

    private Written exchange(Request request, Supplier<Optional<Written>> effectCheck) {
        return call(
                request,
                response -> {
                    byte[] answer = response.body().readAllBytes();
                    // An empty answer to a list would pass for a list of nothing.
                    boolean mayBeEmpty = answer.length == 0 && request.method().equals("DELETE");
                    return new Written(mayBeEmpty ? JsonValue.EMPTY : parse(answer), response.status() == 201);
                },
                effectCheck);
    }

    private static JsonValue parse(byte[] answer) throws IOException {
        if (answer.length == 0) {
            throw new IOException("the server's answer is empty");
        }
        try {
            return Json.read(answer);
        } catch (OperationFailure e) {
            throw new IOException("the answer is not that of a Kubernetes API server: " + e.getMessage(), e);
        }
    }

    private interface Reader<T> {
        T read(HttpResponse response) throws IOException;
    }

    private <T> T call(Request first, Reader<T> reader, Supplier<Optional<T>> effectCheck) {
        // A server that is slow gets twice the time of its last answer, so that not every request is cut off once.
        Request request = first.withSilence(Collections.max(List.of(first.silence(), lastWait.plus(lastWait))));
        for (int earlier = 0; ; earlier++) {
            List<String> retryAfter = new ArrayList<>();
            try {
                return attempt(request, reader, retryAfter);
            } catch (ApiFailure e) {
                Interruption.sleep(Retries.pause(e, retryAfter, earlier, hasAnswered.get(), request.silence())
                        .filter(pause -> mayRetry(e))
                        .orElseThrow(() -> e));
                // The server may only be slow, so the next attempt waits longer.
                request = Retries.wasSilent(e)
                        ? request.withSilence(request.silence().multipliedBy(2))
                        : request;
                // A server that is too busy has done nothing with the request.
                Optional<T> effect = e.status() == 429 ? Optional.empty() : effectCheck.get();
                if (effect.isPresent()) {
                    return effect.get();
                }
            }
        }
    }

    private <T> T attempt(Request request, Reader<T> reader, List<String> retryAfter) {
        Interruption.check();
        throttle.awaitTurn();
        guard.run();
        long start = System.nanoTime();
        try (HttpResponse response = send(request)) {
            hasAnswered.set(true);
            lastWait = Duration.ofNanos(System.nanoTime() - start);
            response.header("warning").forEach(this::warn);
            if (response.status() / 100 == 2) {
                return reader.read(response);
            }
            retryAfter.addAll(response.header("retry-after"));
            throw ApiFailure.of(response.status(), response.body().readNBytes(1 << 20));
        } catch (IOException e) {
            Interruption.check();
            throw ApiFailure.unanswered(describe(request) + ": " + e.getMessage(), e);
        }
    }

    private HttpResponse send(Request request) {
        try {
            return transport.send(request);
        } catch (InterruptedException e) {
            throw Interruption.raise();
        } catch (IOException e) {
            Interruption.check();
            throw ApiFailure.unanswered(String.valueOf(e.getMessage()), e);
        }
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

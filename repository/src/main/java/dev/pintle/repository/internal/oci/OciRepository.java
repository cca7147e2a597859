package dev.pintle.repository.internal.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.repository.internal.Sha256;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.WebRequest;
import dev.pintle.repository.internal.web.WebResponse;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tags, manifests and blobs of one repository in a registry. What comes by its digest is checked against it. */
public final class OciRepository {
    private static final int MOST_PAGES = 10_000;
    private static final int MAX_MANIFEST_MEBIBYTES = 4;
    public static final int MAX_BLOB_MEBIBYTES = 128;

    /** What some registries and gateways answer for a missing tag, in place of 404. */
    private static final Set<Integer> REFUSALS = Set.of(400, 401, 403, 405, 406);

    private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]*+)>(?:[^,]*?rel=\"?next|\\s*+$)");
    private static final String MANIFEST_TYPES = String.join(", ", ImageIndex.READABLE_TYPES);

    private final RegistryClient registry;
    private final OciReference reference;
    private final String scope;

    public OciRepository(RegistryClient registry, OciReference reference, boolean forPushing) {
        this.registry = registry;
        this.reference = reference;
        this.scope = "repository:" + reference.repository() + (forPushing ? ":pull,push" : ":pull");
    }

    OciRepository forPushing() {
        return new OciRepository(registry, reference, true);
    }

    /** All tags, with a plus for each underscore, as in the version that a tag stands for. */
    List<String> tags() {
        List<String> tags = new ArrayList<>();
        readPages(
                "tags",
                require(registry.call("GET", url("tags/list"))),
                "",
                page -> page.items("tags").forEach(tag -> tags.add(tag.text().replace('_', '+'))));
        return tags;
    }

    /**
     * Whether the list of tags shows that there is no such tag. Some registries answer for a missing one with a refusal,
     * an error or a web page. A list that is empty or cannot be read shows nothing.
     */
    boolean surelyLacksTag(String tag) {
        List<String> tags = readableTags();
        return !tags.isEmpty() && !tags.contains(tag.replace('_', '+'));
    }

    boolean surelyHasTag(String tag) {
        return readableTags().contains(tag.replace('_', '+'));
    }

    private List<String> readableTags() {
        try {
            return tags();
        } catch (OperationFailure unknown) {
            return List.of();
        }
    }

    /** The first answer of the referrers API about this digest, whatever its status. */
    WebResponse askForReferrers(String digest) {
        return registry.send(registry.call("GET", url("referrers/" + digest)).header("Accept", ImageIndex.TYPE), scope);
    }

    /** Hands over the JSON of this page of a list, and of each that follows it. */
    void readPages(String what, WebResponse first, String accepted, Consumer<JsonValue> reader) {
        Set<URI> seen = new HashSet<>(Set.of(first.url()));
        WebResponse reply = first;
        while (true) {
            JsonValue json = RegistryClient.jsonOf(reply);
            if (!(json.value() instanceof Map) || !json.items("errors").isEmpty()) {
                throw new OperationFailure("failed to decode response: a page of the " + what + " of " + reference
                        + " is not a list in JSON");
            }
            reader.accept(json);
            Matcher next = NEXT_PAGE.matcher(String.join(",", reply.headers("Link")));
            if (!next.find()) {
                return;
            }
            URI page = Urls.follow(reply.url(), next.group(1));
            if (!seen.add(page) || seen.size() > MOST_PAGES) {
                throw new OperationFailure("the list of " + what + " of " + reference + " does not end");
            }
            reply = require(registry.call("GET", page).header("Accept", accepted));
        }
    }

    /** The manifest under a tag or a digest or, if that is an index, the chart's manifest behind it. */
    public ChartManifest manifest(String name) {
        return findManifest(name).orElseThrow(() -> notFound(name));
    }

    /** As {@link #manifest}, but empty if there is none. */
    Optional<ChartManifest> findManifest(String name) {
        return find(name).map(bytes -> ImageIndex.follow(this, named(name), bytes, true));
    }

    /** As {@link #findManifest}, for a tag that may well hold images. What an index describes as one is never fetched. */
    public Optional<ChartManifest> probeManifest(String name) {
        return find(name).map(bytes -> ImageIndex.follow(this, named(name), bytes, false));
    }

    private OciReference named(String name) {
        return name.startsWith(Sha256.PREFIX) ? reference : reference.withVersion(name);
    }

    OperationFailure notFound(String name) {
        return new OperationFailure(
                FailureKind.NOT_FOUND,
                reference.host() + "/" + reference.repository() + (name.startsWith(Sha256.PREFIX) ? "@" : ":") + name
                        + ": not found");
    }

    /** The bytes of any manifest or index, or empty if there is none. */
    Optional<byte[]> find(String name) {
        WebRequest call = manifestCall(name);
        return manifestIn(registry.send(call, scope), call, name);
    }

    /**
     * As {@link #find}, for a tag that is about to be written. The list of tags may be stale, so it is believed only
     * after a refusal or a web page, and never after an answer that shows a fault.
     */
    Optional<byte[]> findBeforeWriting(String tag) {
        WebRequest call = manifestCall(tag);
        WebResponse reply = registry.send(call, scope);
        return mayMeanMissing(reply) && surelyLacksTag(tag) ? Optional.empty() : manifestIn(reply, call, tag);
    }

    /**
     * What a push to the tag would replace. A refusal counts as nothing: registries answer so for a repository that is
     * still to be made, and for a login that may push but not pull.
     */
    Optional<ChartManifest> findToReplace(String tag) {
        WebRequest call = manifestCall(tag);
        WebResponse reply = registry.send(call, scope);
        return mayMeanMissing(reply)
                ? Optional.empty()
                : manifestIn(reply, call, tag)
                        .filter(bytes -> bytes.length > 0)
                        .map(bytes -> ImageIndex.follow(this, named(tag), bytes, false));
    }

    private static boolean mayMeanMissing(WebResponse reply) {
        return REFUSALS.contains(reply.status()) || (reply.isSuccess() && isWebPage(reply));
    }

    private static boolean isWebPage(WebResponse reply) {
        return reply.header("Docker-Content-Digest").isEmpty()
                && new String(reply.body(), UTF_8).stripLeading().startsWith("<");
    }

    private WebRequest manifestCall(String name) {
        return registry.call("GET", url("manifests/" + name))
                .header("Accept", MANIFEST_TYPES)
                .download("", MAX_MANIFEST_MEBIBYTES);
    }

    private Optional<byte[]> manifestIn(WebResponse reply, WebRequest call, String name) {
        if (reply.status() == 404) {
            return Optional.empty();
        }
        byte[] body = RegistryClient.requireSuccess(call, reply).body();
        String promised = name.startsWith(Sha256.PREFIX) ? name : reply.header("Docker-Content-Digest");
        return Optional.of(promised.startsWith(Sha256.PREFIX) ? checked(body, promised) : body);
    }

    public byte[] blob(String digest) {
        return blob(digest, MAX_BLOB_MEBIBYTES);
    }

    byte[] blob(String digest, int mostMebibytes) {
        return checked(
                require(registry.call("GET", url("blobs/" + digest)).download(reference.toString(), mostMebibytes))
                        .body(),
                digest);
    }

    /** Uploads a blob, unless the registry has it already. */
    public void putBlob(byte[] content) {
        String digest = Sha256.PREFIX + Sha256.of(content);
        WebResponse known = registry.send(registry.call("HEAD", url("blobs/" + digest)), scope);
        // A gateway may answer for what is missing with a web page.
        if (!known.isSuccess() || known.header("Content-Type").startsWith("text/html")) {
            WebResponse opened = require(registry.call("POST", url("blobs/uploads/")));
            String upload = Urls.withParameter(
                    Urls.follow(opened.url(), opened.header("Location")).toString(), "digest", digest);
            require(registry.call("PUT", Urls.parse(upload)).body("application/octet-stream", content));
        }
    }

    public void putManifest(String tag, ChartManifest manifest) {
        put(tag, ChartManifest.TYPE, manifest.bytes());
    }

    WebResponse put(String name, String mediaType, byte[] manifest) {
        return require(registry.call("PUT", url("manifests/" + name)).body(mediaType, manifest));
    }

    private URI url(String path) {
        return registry.url(reference.repository() + "/" + path);
    }

    private WebResponse require(WebRequest call) {
        return RegistryClient.requireSuccess(call, registry.send(call, scope));
    }

    private byte[] checked(byte[] content, String digest) {
        String actual = Sha256.PREFIX + Sha256.of(content);
        if (!actual.equals(digest)) {
            throw new OperationFailure("mismatched digest: " + reference.host() + " sent " + actual + " for " + digest);
        }
        return content;
    }
}

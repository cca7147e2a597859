package dev.pintle.repository.internal.oci;

import dev.pintle.repository.internal.Sha256;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.WebRequest;
import dev.pintle.repository.internal.web.WebResponse;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tags, manifests and blobs of one repository in a registry. What comes by its digest is checked against it. */
public final class OciRepository {
    static final String INDEX = "application/vnd.oci.image.index.v1+json";
    /** How registries say that they have no referrers API. */
    private static final Set<Integer> NO_SUCH_API = Set.of(400, 404, 405, 406);

    private static final int MOST_PAGES = 10_000;
    private static final int MAX_MANIFEST_MEBIBYTES = 4;
    private static final int MAX_BLOB_MEBIBYTES = 128;
    private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]*+)>(?:[^,]*?rel=\"?next|\\s*+$)");
    private static final String MANIFEST_TYPES =
            ChartManifest.TYPE + ", application/vnd.docker.distribution.manifest.v2+json, " + INDEX;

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
        return items("tags", require(registry.call("GET", url("tags/list"))), url("tags/list"), "tags", "").stream()
                .map(tag -> tag.text().replace('_', '+'))
                .toList();
    }

    /** Descriptors of the manifests whose subject has this digest. Empty if the registry has no referrers API. */
    Optional<List<JsonValue>> referrers(String digest) {
        WebRequest call = registry.call("GET", url("referrers/" + digest)).header("Accept", INDEX);
        WebResponse reply = registry.send(call, scope);
        return NO_SUCH_API.contains(reply.status())
                ? Optional.empty()
                : Optional.of(
                        items("referrers", RegistryClient.requireSuccess(call, reply), call.url(), "manifests", INDEX));
    }

    /** One field's items, from this page and all that follow it. */
    private List<JsonValue> items(String what, WebResponse first, URI start, String field, String accepted) {
        List<JsonValue> items = new ArrayList<>();
        Set<URI> seen = new HashSet<>(Set.of(start));
        WebResponse reply = first;
        URI page = start;
        while (true) {
            JsonValue json = RegistryClient.jsonOf(reply);
            if (!json.isPresent()) {
                throw new OperationFailure(
                        "failed to decode response: a page of the " + what + " of " + reference + " is not JSON");
            }
            items.addAll(json.items(field));
            Matcher next = NEXT_PAGE.matcher(String.join(",", reply.headers("Link")));
            if (!next.find()) {
                return items;
            }
            page = Urls.follow(page, next.group(1));
            if (!seen.add(page) || seen.size() > MOST_PAGES) {
                throw new OperationFailure("the list of " + what + " of " + reference + " does not end");
            }
            reply = require(registry.call("GET", page).header("Accept", accepted));
        }
    }

    /** The manifest under a tag or a digest. */
    public ChartManifest manifest(String name) {
        return new ChartManifest(find(name).orElseThrow(() -> notFound(name)));
    }

    OperationFailure notFound(String name) {
        return new OperationFailure(reference.host() + "/" + reference.repository()
                + (name.startsWith(Sha256.PREFIX) ? "@" : ":") + name + ": not found");
    }

    /** The bytes of any manifest or index, or empty if there is none. */
    Optional<byte[]> find(String name) {
        WebRequest call = registry.call("GET", url("manifests/" + name))
                .header("Accept", MANIFEST_TYPES)
                .download("", MAX_MANIFEST_MEBIBYTES);
        WebResponse reply = registry.send(call, scope);
        if (reply.status() == 404) {
            return Optional.empty();
        }
        byte[] body = RegistryClient.requireSuccess(call, reply).body();
        String promised = name.startsWith(Sha256.PREFIX) ? name : reply.header("Docker-Content-Digest");
        return Optional.of(promised.startsWith(Sha256.PREFIX) ? checked(body, promised) : body);
    }

    public byte[] blob(String digest) {
        return checked(
                require(registry.call("GET", url("blobs/" + digest)).download(reference.toString(), MAX_BLOB_MEBIBYTES))
                        .body(),
                digest);
    }

    /** Uploads a blob, unless the registry has it already. */
    public void putBlob(byte[] content) {
        String digest = Sha256.PREFIX + Sha256.of(content);
        if (!registry.send(registry.call("HEAD", url("blobs/" + digest)), scope).isSuccess()) {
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

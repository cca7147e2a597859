package dev.pintle.repository.internal.oci;

import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.repository.internal.index.Versions;
import dev.pintle.repository.internal.store.Sha256;
import dev.pintle.repository.internal.web.Call;
import dev.pintle.repository.internal.web.Reply;
import dev.pintle.repository.internal.web.Urls;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tags, manifests and blobs of one repository in a registry. What comes by its digest is checked against it. */
public final class RemoteRepository {
    private static final int MOST_PAGES = 10_000;
    private static final int MAX_MANIFEST_MEBIBYTES = 4;
    private static final int MAX_BLOB_MEBIBYTES = 128;
    private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]*+)>(?:[^,]*?rel=\"?next|\\s*+$)");
    private static final String MANIFEST_TYPES = ChartManifest.TYPE
            + ", application/vnd.docker.distribution.manifest.v2+json, application/vnd.oci.image.index.v1+json";

    private final Registry registry;
    private final Reference reference;
    private final String scope;

    public RemoteRepository(Registry registry, Reference reference, boolean forPushing) {
        this.registry = registry;
        this.reference = reference;
        this.scope = "repository:" + reference.repository() + (forPushing ? ":pull,push" : ":pull");
    }

    /** The tags that are versions, newest first. */
    public List<String> versions() {
        List<String> tags = new ArrayList<>();
        Set<URI> seen = new HashSet<>();
        for (URI page = url("tags/list"); page != null; ) {
            if (!seen.add(page) || seen.size() > MOST_PAGES) {
                throw new OperationFailure("the list of tags of " + reference + " does not end");
            }
            Reply reply = require(registry.call("GET", page));
            if (!Registry.jsonOf(reply).isPresent()) {
                throw new OperationFailure(
                        "failed to decode response: a page of the tags of " + reference + " is not JSON");
            }
            Registry.jsonOf(reply)
                    .items("tags")
                    .forEach(tag -> tags.add(tag.text().replace('_', '+')));
            Matcher next = NEXT_PAGE.matcher(String.join(",", reply.headers("Link")));
            page = next.find() ? Urls.follow(page, next.group(1)) : null;
        }
        return Versions.newestFirst(tags.stream().filter(Versions::isStrict).toList(), Function.identity());
    }

    /** Takes a tag or a digest. */
    public ChartManifest manifest(String name) {
        Call call = registry.call("GET", url("manifests/" + name))
                .header("Accept", MANIFEST_TYPES)
                .download("", MAX_MANIFEST_MEBIBYTES);
        Reply reply = registry.send(call, scope);
        boolean isDigest = name.startsWith(Sha256.PREFIX);
        if (reply.status() == 404) {
            throw new OperationFailure(
                    reference.host() + "/" + reference.repository() + (isDigest ? "@" : ":") + name + ": not found");
        }
        byte[] body = Registry.requireSuccess(call, reply).body();
        String promised = isDigest ? name : reply.header("Docker-Content-Digest");
        return new ChartManifest(promised.startsWith(Sha256.PREFIX) ? checked(body, promised) : body);
    }

    public byte[] blob(String digest) {
        return checked(
                require(registry.call("GET", url("blobs/" + digest)).download(reference.toString(), MAX_BLOB_MEBIBYTES))
                        .body(),
                digest);
    }

    /** One that is there already is not sent again. */
    public void putBlob(byte[] content) {
        String digest = Sha256.PREFIX + Sha256.of(content);
        if (!registry.send(registry.call("HEAD", url("blobs/" + digest)), scope).isSuccess()) {
            Reply opened = require(registry.call("POST", url("blobs/uploads/")));
            String upload = Urls.withParameter(
                    Urls.follow(opened.url(), opened.header("Location")).toString(), "digest", digest);
            require(registry.call("PUT", Urls.parse(upload)).body("application/octet-stream", content));
        }
    }

    public void putManifest(String tag, ChartManifest manifest) {
        require(registry.call("PUT", url("manifests/" + tag)).body(ChartManifest.TYPE, manifest.bytes()));
    }

    private URI url(String path) {
        return registry.url(reference.repository() + "/" + path);
    }

    private Reply require(Call call) {
        return Registry.requireSuccess(call, registry.send(call, scope));
    }

    private byte[] checked(byte[] content, String digest) {
        String actual = Sha256.PREFIX + Sha256.of(content);
        if (!actual.equals(digest)) {
            throw new OperationFailure("mismatched digest: " + reference.host() + " sent " + actual + " for " + digest);
        }
        return content;
    }
}

package dev.pintle.repository.internal.oci;

import dev.pintle.repository.internal.web.WebResponse;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the referrers API says about one manifest.
 *
 * @param entries the descriptors on all pages that could be read
 * @param isSupported whether the registry answered with an image index, and called it one. Otherwise cosign uses a tag
 * @param failure why the entries may be incomplete. It is null also if the registry just has no such API
 */
record ReferrersListing(
        List<JsonValue> entries,
        boolean isSupported,
        @Nullable OperationFailure failure) {
    private static final Set<Integer> NO_SUCH_API = Set.of(400, 404, 405, 406, 501);
    private static final int MOST_ENTRIES = 10_000;

    static ReferrersListing of(OciRepository repository, String subject) {
        List<JsonValue> entries = new ArrayList<>();
        boolean isSupported = false;
        try {
            WebResponse first = repository.askForReferrers(subject);
            if (first.isSuccess() && isList(RegistryClient.jsonOf(first))) {
                isSupported = first.header("Content-Type").equals(ImageIndex.TYPE);
                repository.readPages("referrers", first, ImageIndex.TYPE, page -> {
                    entries.addAll(page.items("manifests"));
                    if (entries.size() > MOST_ENTRIES) {
                        throw new OperationFailure("there are more than the limit of " + MOST_ENTRIES);
                    }
                });
            } else if (!NO_SUCH_API.contains(first.status())) {
                first.requireSuccess();
            }
            return new ReferrersListing(entries, isSupported, null);
        } catch (OperationFailure e) {
            return new ReferrersListing(entries, isSupported, e.during("cannot list the referrers"));
        }
    }

    /** Whether it is an index. Go writes an empty list of manifests as null, or leaves it out. */
    static boolean isList(JsonValue json) {
        return !json.at("layers").isPresent()
                && !json.at("config").isPresent()
                && (json.at("manifests").isPresent()
                        ? ImageIndex.isIndex(json)
                        : json.at("schemaVersion").numberOr(0) == 2);
    }

    boolean lists(String digest) {
        return entries.stream().anyMatch(entry -> entry.text("digest").equals(digest));
    }
}

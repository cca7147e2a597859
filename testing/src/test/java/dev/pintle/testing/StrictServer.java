package dev.pintle.testing;

import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.testbed.cluster.Api;
import dev.pintle.testbed.kinds.OpenApi;
import dev.pintle.testbed.loopback.Background;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A real API server's strict dry run of any object, with the namespace and the CRD that it needs. */
final class StrictServer {
    private static final String CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

    /** The status is 0 if the object passed, and 404 if the server has no such kind. */
    record Verdict(int status, String message) {
        /** Any other refusal, such as of a pod whose account is missing, is not about the object's own content. */
        boolean isInvalid() {
            return status == 400 || status == 422;
        }
    }

    private final Api api;
    private final OpenApi builtIn;
    private final Map<String, JsonValue> installedCrds = new HashMap<>();
    private final Set<String> accounts = new HashSet<>();

    StrictServer(Api api) {
        this.api = api;
        this.builtIn = new OpenApi(api);
    }

    /** The CRD is the one that defines the object's kind, if there is one. */
    Verdict dryRun(JsonValue object, String text, Optional<JsonValue> crd) {
        String namespace = object.text("metadata", "namespace").isEmpty() ? "ns" : object.text("metadata", "namespace");
        prepare(namespace, object.text("kind").equals("Pod") ? object.text("spec", "serviceAccountName") : "");
        Optional<String> collection = builtIn.kind(object.text("apiVersion"), object.text("kind"))
                .map(kind -> kind.collectionIn(namespace))
                .or(() -> crd.map(own -> install(own, object.text("apiVersion"), namespace)));
        return collection.isEmpty()
                ? new Verdict(404, "")
                : api.dryRun(collection.get(), text)
                        // An object that exists has passed validation.
                        .filter(refusal -> refusal.status() != 409)
                        .map(refusal -> new Verdict(refusal.status(), String.valueOf(refusal.getMessage())))
                        .orElse(new Verdict(0, ""));
    }

    private void prepare(String namespace, String account) {
        String name = account.isEmpty() ? "default" : account;
        if (accounts.add(namespace + "/" + name)) {
            api.apply(
                    "/api/v1/namespaces/" + namespace,
                    "{apiVersion: v1, kind: Namespace, metadata: {name: " + namespace + "}}");
            api.apply(
                    "/api/v1/namespaces/" + namespace + "/serviceaccounts/" + name,
                    "{apiVersion: v1, kind: ServiceAccount, metadata: {name: " + name + "}}");
        }
    }

    /** Charts bring different versions of one CRD. Returns the path of the collection. */
    private String install(JsonValue crd, String apiVersion, String namespace) {
        String name = crd.text("metadata", "name");
        String plural = crd.text("spec", "names", "plural");
        JsonValue spec = crd.at("spec").without("conversion");
        if (!spec.equals(installedCrds.put(name, spec))) {
            api.delete(CRDS + "/" + name);
            Background.await(name + " to go", () -> api.find(CRDS + "/" + name).isEmpty());
            api.create(CRDS, Json.write(crd.with("spec", spec)));
            Background.await(
                    name, () -> api.find("/apis/" + apiVersion + "/" + plural).isPresent());
        }
        return "/apis/" + apiVersion + (spec.text("scope").equals("Cluster") ? "" : "/namespaces/" + namespace) + "/"
                + plural;
    }
}

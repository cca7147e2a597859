package dev.pintle.testbed.cluster;

import dev.pintle.testbed.loopback.Background;

/** A service account with every right in one namespace. */
final class Tenant {
    private Tenant() {}

    /** Returns its token, once its rights are in force. */
    static String admit(Api api, String namespace) {
        String account = "/api/v1/namespaces/" + namespace + "/serviceaccounts/tenant";
        api.apply(account, "{apiVersion: v1, kind: ServiceAccount, metadata: {name: tenant}}");
        api.apply("/apis/rbac.authorization.k8s.io/v1/namespaces/" + namespace + "/rolebindings/tenant", """
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {name: tenant}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
                subjects: [{kind: ServiceAccount, name: tenant}]
                """);
        Background.await("the rights of " + account, () -> isAllowed(api, namespace));
        return api.create(account + "/token", "{}").at("/status/token").asString();
    }

    private static boolean isAllowed(Api api, String namespace) {
        String review = """
                {"spec": {"user": "system:serviceaccount:NAMESPACE:tenant",
                          "resourceAttributes": {"namespace": "NAMESPACE", "verb": "list", "resource": "secrets"}}}
                """.replace("NAMESPACE", namespace);
        return api.create("/apis/authorization.k8s.io/v1/subjectaccessreviews", review)
                .at("/status/allowed")
                .asBoolean(false);
    }
}

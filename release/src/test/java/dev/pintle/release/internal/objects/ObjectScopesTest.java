package dev.pintle.release.internal.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ObjectScopesTest {
    @Test
    void withoutAClusterTheChartsDefinitionsTellTheScope() {
        List<JsonValue> documents = ManifestReader.documents("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                spec: {group: example.com, scope: Cluster, names: {kind: Wide}, versions: [{name: v1, served: true}]}
                ---
                {apiVersion: example.com/v1, kind: Wide, metadata: {namespace: ignored}}
                ---
                {apiVersion: example.com/v1, kind: Node}
                ---
                {apiVersion: v1, kind: Node}
                ---
                {apiVersion: v1, kind: Pod, metadata: {namespace: own}}
                """);
        ObjectScopes scopes = new ObjectScopes(Optional.empty(), documents);
        assertThat(documents)
                .map(document -> scopes.placed(document, "ns").text("metadata", "namespace"))
                .containsExactly("", "", "ns", "", "own");
    }
}

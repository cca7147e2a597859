package dev.pintle.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Cluster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Fills a cluster with the records of many releases: copies of one that Helm has written. */
final class ManyReleases {
    private static final int NAMESPACES = 10;
    private static final int RELEASES = 300;
    private static final int REVISIONS = 10;

    static final String DESCRIPTION = RELEASES + " releases of " + REVISIONS + " revisions";

    private static final String MODEL = "model";

    /** With these, a record has the size of a small public chart's. */
    private static final int DASHBOARDS = 10;

    private static final int PANELS = 30;

    private ManyReleases() {}

    static void store(Cluster cluster, Tool helm, ClusterUser user, Scratch folder) {
        ObjectNode model = model(cluster, helm, user, folder);
        List<String> namespaces =
                Stream.generate(cluster::newNamespace).limit(NAMESPACES).toList();
        IntStream.range(0, RELEASES).parallel().forEach(release -> {
            String namespace = namespaces.get(release % NAMESPACES);
            String name = String.format(Locale.ROOT, "app-%03d", release);
            for (int revision = 1; revision <= REVISIONS; revision++) {
                cluster.api().create(secretsIn(namespace), secret(model, namespace, name, revision));
            }
        });
    }

    /** Helm installs its own starter chart, with some more files, and removes it again. */
    private static ObjectNode model(Cluster cluster, Tool helm, ClusterUser user, Scratch folder) {
        String namespace = cluster.newNamespace();
        helm.measure(user.call(List.of("create", MODEL)));
        IntStream.range(0, DASHBOARDS)
                .forEach(number -> folder.write(MODEL + "/dashboards/" + number + ".yaml", dashboard(number)));
        helm.measure(user.call(List.of("install", MODEL, MODEL, "-n", namespace)));
        String data = cluster.api()
                .get(secretsIn(namespace) + "/" + key(MODEL, 1))
                .at("/data/release")
                .asString();
        helm.measure(user.call(List.of("uninstall", MODEL, "-n", namespace)));
        return (ObjectNode) JsonMapper.shared().readTree(unpack(data));
    }

    private static String dashboard(int number) {
        Random random = new Random(number);
        return IntStream.range(0, PANELS)
                .mapToObj(panel -> "- {title: Panel " + panel + ", type: timeseries, datasource: prometheus, id: "
                        + Integer.toHexString(random.nextInt()) + ", query: 'sum(rate(requests_total[5m]))'}\n")
                .collect(Collectors.joining());
    }

    private static String secret(ObjectNode model, String namespace, String name, int revision) {
        String status = revision == REVISIONS ? "deployed" : "superseded";
        ObjectNode record =
                model.deepCopy().put("name", name).put("namespace", namespace).put("version", revision);
        record.withObjectProperty("info").put("status", status);
        ObjectNode secret = JsonMapper.shared().createObjectNode().put("type", "helm.sh/release.v1");
        secret.putObject("metadata")
                .put("name", key(name, revision))
                .putObject("labels")
                .put("owner", "helm")
                .put("name", name)
                .put("status", status)
                .put("version", String.valueOf(revision));
        secret.putObject("data").put("release", pack(record.toString()));
        return secret.toString();
    }

    private static String secretsIn(String namespace) {
        return "/api/v1/namespaces/" + namespace + "/secrets";
    }

    private static String key(String name, int revision) {
        return "sh.helm.release.v1." + name + ".v" + revision;
    }

    /** One base64 is Helm's, and the other the Secret's. */
    private static String pack(String json) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(json.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(Base64.getEncoder().encode(packed.toByteArray()));
    }

    private static byte[] unpack(String data) {
        byte[] packed = Base64.getDecoder().decode(Base64.getDecoder().decode(data));
        try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return gzip.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

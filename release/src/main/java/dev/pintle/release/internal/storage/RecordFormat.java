package dev.pintle.release.internal.storage;

import static dev.pintle.release.internal.storage.JsonShape.always;
import static dev.pintle.release.internal.storage.JsonShape.asIs;
import static dev.pintle.release.internal.storage.JsonShape.listOf;
import static dev.pintle.release.internal.storage.JsonShape.optional;
import static dev.pintle.release.internal.storage.JsonShape.orElse;
import static dev.pintle.release.internal.storage.JsonShape.orNull;
import static dev.pintle.release.internal.storage.JsonShape.struct;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.support.internal.json.GoMaps;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The release record of Helm 4.2.0: its fields in their order, as base64 of gzipped JSON. Helm 3's reads into it. */
public final class RecordFormat {
    /** Pintle's own field, which only a revision with encrypted values has. Helm passes over it. */
    public static final String ENCRYPTED_KEYS = "pintle_encrypted_keys";

    /** Pintle's own field for {@link StoredIntegers}. Helm passes over it too. */
    public static final String INTEGERS = "pintle_integers";

    /** A record is at most a megabyte when compressed; real ones unpack to a few. */
    private static final int MAX_JSON_BYTES = 128 << 20;

    private static final String ZERO_TIME = "0001-01-01T00:00:00Z";

    private static final JsonShape DEPENDENCY = struct(
            always("name", orElse("")),
            optional("version"),
            always("repository", orElse("")),
            optional("condition"),
            optional("tags"),
            optional("enabled"),
            optional("import-values"),
            optional("alias"));

    private static final JsonShape METADATA = struct(
            optional("name"),
            optional("home"),
            optional("sources"),
            optional("version"),
            optional("description"),
            optional("keywords"),
            optional("maintainers", listOf(struct(optional("name"), optional("email"), optional("url")))),
            optional("icon"),
            optional("apiVersion"),
            optional("condition"),
            optional("tags"),
            optional("appVersion"),
            optional("deprecated"),
            optional("annotations"),
            optional("kubeVersion"),
            optional("dependencies", listOf(DEPENDENCY)),
            optional("type"));

    private static final JsonShape FILE = struct(always("name", orElse("")), always("data", asIs()), time("modtime"));

    private static final JsonShape CHART = struct(
            always("metadata", orNull(METADATA)),
            always(
                    "lock",
                    orNull(struct(
                            always("generated", orElse(ZERO_TIME)),
                            always("digest", orElse("")),
                            always("dependencies", listOf(DEPENDENCY))))),
            always("templates", listOf(FILE)),
            always("values", asIs()),
            always("schema", asIs()),
            always("schemamodtime", orElse(ZERO_TIME)),
            always("files", listOf(FILE)),
            time("modtime"));

    private static final JsonShape HOOK = struct(
            optional("name"),
            optional("kind"),
            optional("path"),
            optional("manifest"),
            optional("events"),
            always("last_run", struct(time("started_at"), time("completed_at"), always("phase", orElse("")))),
            optional("weight"),
            optional("delete_policies"),
            optional("output_log_policies"));

    private static final JsonShape INFO = struct(
            time("first_deployed"),
            time("last_deployed"),
            time("deleted"),
            optional("description"),
            optional("status"),
            optional("rollback_revision"),
            optional("notes"));

    private static final JsonShape RELEASE = struct(
            optional("name"),
            optional("info", INFO),
            optional("chart", orNull(CHART)),
            optional("config"),
            optional("manifest"),
            optional("hooks", listOf(HOOK)),
            optional("version"),
            optional("namespace"),
            optional("apply_method"),
            optional(ENCRYPTED_KEYS),
            optional(INTEGERS));

    private RecordFormat() {}

    public static JsonValue normalise(JsonValue release) {
        return new JsonValue(RELEASE.normalise(release));
    }

    public static String encode(JsonValue release) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new BestGzip(packed)) {
            gzip.write(Json.write(normalise(release)).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    public static JsonValue decode(String payload) {
        try {
            JsonValue release = Json.read(unpack(Base64.getMimeDecoder().decode(payload)));
            if (release.text("name").isEmpty()) {
                throw new OperationFailure("it holds no release");
            }
            return normalise(release.with("config", GoMaps.withFloats(release.at("config"))));
        } catch (IOException | IllegalArgumentException e) {
            throw new OperationFailure("it is not base64 of gzipped JSON", e);
        }
    }

    /** The format allows plain JSON too. */
    private static byte[] unpack(byte[] bytes) throws IOException {
        if (bytes.length < 2 || bytes[0] != 0x1f || bytes[1] != (byte) 0x8b) {
            return bytes;
        }
        try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(bytes), 8192)) {
            byte[] json = gzip.readNBytes(MAX_JSON_BYTES + 1);
            if (json.length > MAX_JSON_BYTES) {
                throw new OperationFailure("it unpacks to more than the limit of " + (MAX_JSON_BYTES >> 20) + " MiB");
            }
            return json;
        }
    }

    /** Helm 3 writes an unset time as "", and Helm 4 leaves it out. */
    private static JsonShape.Field time(String name) {
        return optional(name, value -> value.text().equals(ZERO_TIME) ? null : value.text());
    }

    /** Helm's level, so that a release which fits in a Secret there fits here. */
    private static final class BestGzip extends GZIPOutputStream {
        BestGzip(OutputStream out) throws IOException {
            super(out, 8192);
            def.setLevel(Deflater.BEST_COMPRESSION);
        }
    }
}

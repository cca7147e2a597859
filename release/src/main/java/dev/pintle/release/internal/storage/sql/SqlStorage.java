package dev.pintle.release.internal.storage.sql;

import dev.pintle.release.internal.storage.Storage;
import dev.pintle.release.internal.storage.StoredRevision;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Records in Helm's PostgreSQL tables. A row's version is its {@code xmin}, which every write changes, Helm's too.
 *
 * @param guard runs before each statement
 */
public record SqlStorage(Database database, Runnable guard) implements Storage {
    /** The start of a body is enough for its heartbeat. */
    private static final String SELECT = """
            SELECT key, namespace, name, owner, status, version, createdat, modifiedat, xmin::text AS state,
              CASE WHEN ? THEN body ELSE substr(body, 1, 1024) END AS body,
              ARRAY(SELECT ARRAY[l.key, coalesce(l.value, '')]::text[] FROM custom_labels_v1 l
                WHERE l.releasekey = r.key AND l.releasenamespace = r.namespace AND l.key IS NOT NULL) AS labels
            FROM releases_v1 r WHERE
            """;

    private static final String INSERT = """
            WITH made AS (
              INSERT INTO releases_v1 (key, namespace, type, body, name, version, status, owner, createdat)
              VALUES (?, ?, 'helm.sh/release.v1', ?, ?, ?, ?, 'helm', ?)
              ON CONFLICT DO NOTHING RETURNING key, namespace, xmin::text AS state),
            labelled AS (
              INSERT INTO custom_labels_v1 (releasekey, releasenamespace, key, value)
              SELECT made.key, made.namespace, l.key, l.value FROM made, unnest(?::text[], ?::text[]) AS l (key, value))
            SELECT state FROM made""";

    private static final String UPDATE = """
            UPDATE releases_v1 SET body = ?, status = ?, modifiedat = ?
            WHERE key = ? AND namespace = ? AND xmin::text = ? RETURNING xmin::text""";

    private static final String DELETE = """
            WITH gone AS (
              DELETE FROM releases_v1 WHERE key = ? AND namespace = ? AND ? IN ('', createdat::text)
              RETURNING key, namespace)
            DELETE FROM custom_labels_v1 USING gone
            WHERE releasekey = gone.key AND releasenamespace = gone.namespace RETURNING releasekey""";

    @Override
    public void scan(String namespace, String release, boolean withPayloads, Consumer<StoredRevision> each) {
        select(withPayloads, "owner = 'helm' AND ? IN ('', namespace) AND ? IN ('', name)", namespace, release)
                .forEach(each);
    }

    @Override
    public Optional<StoredRevision> find(String namespace, String key) {
        return select(true, "namespace = ? AND key = ?", namespace, key).stream()
                .findFirst();
    }

    @Override
    public StoredRevision create(StoredRevision stored) {
        Map<String, String> own = new TreeMap<>(stored.labels());
        StoredRevision.SYSTEM_LABELS.forEach(own::remove);
        return write(
                stored,
                INSERT,
                stored.key(),
                stored.namespace(),
                body(stored),
                stored.release(),
                stored.revision(),
                stored.status(),
                seconds(stored),
                own.keySet().toArray(String[]::new),
                own.values().toArray(String[]::new));
    }

    /** A revision keeps the labels that it was created with. */
    @Override
    public StoredRevision update(StoredRevision stored) {
        return write(
                stored,
                UPDATE,
                body(stored),
                stored.status(),
                seconds(stored),
                stored.key(),
                stored.namespace(),
                stored.version());
    }

    @Override
    public void delete(StoredRevision stored) {
        database.query(guard, DELETE, List.of(stored.key(), stored.namespace(), stored.uid()), row -> row.getString(1));
    }

    /** Runs an insert or an update. If a retry repeats one that has taken effect, that is a conflict and no second write. */
    private StoredRevision write(StoredRevision stored, String sql, Object... parameters) {
        return database.query(guard, sql, List.of(parameters), row -> stored.at(row.getString(1))).stream()
                .findFirst()
                .orElseThrow(() -> new Conflict(stored, null));
    }

    private List<StoredRevision> select(boolean withPayloads, String condition, String namespace, String other) {
        return database.query(
                guard, SELECT + condition, List.of(withPayloads, namespace, other), row -> stored(row, withPayloads));
    }

    private static StoredRevision stored(ResultSet row, boolean withPayload) throws SQLException {
        SqlBody body = SqlBody.parse(row.getString("body"));
        return new StoredRevision(
                row.getString("namespace"),
                row.getString("key"),
                labels(row),
                withPayload ? body.payload() : "",
                row.getString("state"),
                row.getString("createdat"),
                body.heartbeat(),
                "");
    }

    private static Map<String, String> labels(ResultSet row) throws SQLException {
        Map<String, String> labels = new TreeMap<>();
        if (row.getArray("labels").getArray() instanceof String[][] pairs) {
            Stream.of(pairs).forEach(pair -> labels.put(pair[0], pair[1]));
        }
        for (String column : StoredRevision.SYSTEM_LABELS) {
            labels.put(column, row.getString(column));
        }
        labels.remove("modifiedAt", "0");
        return labels;
    }

    private static String body(StoredRevision stored) {
        return new SqlBody(stored.payload(), stored.heartbeat()).column();
    }

    private static long seconds(StoredRevision stored) {
        return stored.written().map(Instant::getEpochSecond).orElse(0L);
    }
}

package dev.pintle.release.internal.storage.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Helm's tables, and the rows by which Helm knows that they have been made. */
final class SqlSchema {
    private static final String LEDGER =
            "CREATE TABLE IF NOT EXISTS gorp_migrations (id text NOT NULL PRIMARY KEY, applied_at timestamptz)";

    /** One table, by the id that Helm notes for it. */
    private record Migration(String id, String table, String columns, List<String> indexes) {
        void apply(Connection connection, Statement statement) throws SQLException {
            statement.execute("CREATE TABLE " + table + " (" + columns + ")");
            for (String index : indexes) {
                statement.execute("CREATE INDEX ON " + table + " (" + index + ")");
            }
            statement.execute("GRANT ALL ON " + table + " TO PUBLIC");
            statement.execute("ALTER TABLE " + table + " ENABLE ROW LEVEL SECURITY");
            texts(connection, "INSERT INTO gorp_migrations VALUES (?, now()) RETURNING id", id);
        }
    }

    private static final List<Migration> MIGRATIONS = List.of(
            new Migration(
                    "custom_labels",
                    "custom_labels_v1",
                    "releasekey varchar(64), releasenamespace varchar(67), key varchar(317), value varchar(63)",
                    List.of("releasekey, releasenamespace")),
            new Migration(
                    "init",
                    "releases_v1",
                    """
                    key varchar(90), type varchar(64) NOT NULL, body text NOT NULL, name varchar(64) NOT NULL,
                    namespace varchar(64) NOT NULL, version int NOT NULL, status text NOT NULL, owner text NOT NULL,
                    createdat int NOT NULL, modifiedat int NOT NULL DEFAULT 0, PRIMARY KEY (key, namespace)""",
                    List.of("key, namespace", "version", "status", "owner", "createdat", "modifiedat")));

    private SqlSchema() {}

    /** Creates the tables that are missing, and needs no right to create if none is. After a failure the connection must be closed. */
    static void ensure(Connection connection) throws SQLException {
        if (missing(connection).isEmpty()) {
            return;
        }
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            // Of two first runs, the second waits and then finds nothing to do.
            statement.execute("SET LOCAL idle_in_transaction_session_timeout = '20s'");
            statement.execute("SELECT pg_advisory_xact_lock(hashtext('gorp_migrations'))");
            statement.execute(LEDGER);
            for (Migration migration : missing(connection)) {
                migration.apply(connection, statement);
            }
        }
        connection.commit();
        connection.setAutoCommit(true);
    }

    private static List<Migration> missing(Connection connection) throws SQLException {
        List<String> applied = texts(connection, "SELECT 1 WHERE to_regclass('gorp_migrations') IS NOT NULL")
                        .isEmpty()
                ? List.of()
                : texts(connection, "SELECT id FROM gorp_migrations");
        return MIGRATIONS.stream()
                .filter(migration -> !applied.contains(migration.id()))
                .toList();
    }

    private static List<String> texts(Connection connection, String sql, Object... parameters) throws SQLException {
        return Database.rows(connection, sql, List.of(parameters), row -> row.getString(1));
    }
}

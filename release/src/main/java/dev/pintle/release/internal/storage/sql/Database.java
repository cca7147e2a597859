package dev.pintle.release.internal.storage.sql;

import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Connections to PostgreSQL, opened on first use and kept until this is closed. Thread-safe. */
public final class Database implements AutoCloseable {
    /** With the pause doubling each time, the retries take about 6 s. */
    private static final int RETRIES = 7;

    private static final Duration FIRST_PAUSE = Duration.ofMillis(50);

    /** Reads the current row. */
    @FunctionalInterface
    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final String connectionString;
    private final Map<String, String> environment;
    private final Deque<Connection> idle = new ArrayDeque<>();
    private volatile boolean hasSchema;
    private volatile String password = "";
    private boolean closed;

    public Database(String connectionString, Map<String, String> environment) {
        this.connectionString = connectionString;
        this.environment = environment;
    }

    /**
     * Runs one statement, which is a transaction of its own, so a process that is paused holds no lock. It is repeated if
     * the connection breaks.
     *
     * @param guard runs before each attempt
     */
    <T> List<T> query(Runnable guard, String sql, List<Object> parameters, Row<T> reader) {
        for (int retries = 0; ; retries++) {
            guard.run();
            try {
                return attempt(sql, parameters, reader);
            } catch (SQLException e) {
                if (!hasSchema || !isBroken(e) || retries == RETRIES) {
                    throw hasSchema ? failure(e).during("SQL storage") : cannotStart(failure(e));
                }
                Interruption.sleep(FIRST_PAUSE.multipliedBy(1L << retries));
            }
        }
    }

    private <T> List<T> attempt(String sql, List<Object> parameters, Row<T> reader) throws SQLException {
        Connection connection = borrow();
        boolean isSound = false;
        try {
            if (!hasSchema) {
                SqlSchema.ensure(connection);
                hasSchema = true;
            }
            List<T> rows = rows(connection, sql, parameters, reader);
            isSound = true;
            return rows;
        } finally {
            if (!isSound || !keep(connection)) {
                discard(connection);
            }
        }
    }

    static <T> List<T> rows(Connection connection, String sql, List<Object> parameters, Row<T> reader)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.size(); i++) {
                statement.setObject(i + 1, parameters.get(i));
            }
            try (ResultSet row = statement.executeQuery()) {
                List<T> rows = new ArrayList<>();
                while (row.next()) {
                    rows.add(reader.read(row));
                }
                return rows;
            }
        }
    }

    private Connection borrow() throws SQLException {
        synchronized (this) {
            if (closed) {
                throw new IllegalStateException("this Releases is closed");
            } else if (!idle.isEmpty()) {
                return idle.pop();
            }
        }
        return connect();
    }

    private Connection connect() throws SQLException {
        try {
            SqlSettings settings = new SqlSettings(connectionString, environment);
            Properties properties = settings.properties();
            password = properties.getProperty("password", "");
            return driver().connect(settings.url(), properties);
        } catch (OperationFailure e) {
            throw cannotStart(e);
        } catch (RuntimeException e) {
            // The driver reports an interrupt so.
            Interruption.check();
            throw e;
        }
    }

    private static Driver driver() {
        try {
            return Class.forName("org.postgresql.Driver")
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new OperationFailure("add org.postgresql:postgresql to the class path", e);
        }
    }

    private synchronized boolean keep(Connection connection) {
        return !closed && idle.offerFirst(connection);
    }

    /** Whether the connection has failed, or the server is stopping or starting. */
    private static boolean isBroken(SQLException e) {
        return String.valueOf(e.getSQLState()).matches("08...|57P0[123]");
    }

    /** The driver's error with the password masked. The cause is dropped, since its message would show it. */
    private OperationFailure failure(SQLException e) {
        String message = e.getMessage() + (e.getCause() instanceof IOException cause ? " (" + cause + ")" : "");
        return new OperationFailure(kindOf(e), password.isEmpty() ? message : message.replace(password, "***"));
    }

    private static FailureKind kindOf(SQLException e) {
        return switch (String.valueOf(e.getSQLState())) {
            case "28000", "28P01" -> FailureKind.NO_CREDENTIALS;
            case "42501" -> FailureKind.NO_PERMISSION;
            default -> isBroken(e) ? FailureKind.UNAVAILABLE : FailureKind.OTHER;
        };
    }

    private static OperationFailure cannotStart(OperationFailure failure) {
        return failure.during("unable to instantiate SQL driver");
    }

    private static void discard(Connection connection) {
        try {
            connection.close();
        } catch (SQLException e) {
            // It is of no more use either way.
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        idle.forEach(Database::discard);
        idle.clear();
    }
}

package dev.pintle.testbed;

import static java.util.Objects.requireNonNull;

import dev.pintle.testbed.loopback.Authority;
import dev.pintle.testbed.loopback.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL on a loopback port, which takes a password, and TLS from a client that wants it. */
public final class Postgres {
    /** It needs quoting in both forms of connection string. */
    public static final String PASSWORD = "s3cr3t 'p@ss/+";

    private static final String NOBODY = "65534";
    private static @Nullable Postgres shared;

    private final Scratch folder = Scratch.onDisk();
    private final boolean isRoot = System.getProperty("user.name", "").equals("root");
    private final int port = Loopback.freePorts(1).get(0);
    private final AtomicInteger databases = new AtomicInteger();
    private final Path programs;

    private Postgres(Path programs) {
        this.programs = programs;
    }

    /** The one server of this JVM, which stops with it. Without the program the test is skipped, or in CI it fails. */
    public static synchronized Postgres shared() {
        if (shared == null) {
            try {
                Postgres server = new Postgres(
                        requireNonNull(Programs.locate("postgres").toRealPath().getParent()));
                Runtime.getRuntime().addShutdownHook(new Thread(server::stop));
                server.start();
                shared = server;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    /** Returns the name of an empty one. */
    public String newDatabase() {
        String name = "db" + databases.incrementAndGet();
        query("postgres", "CREATE DATABASE " + name);
        return name;
    }

    public int port() {
        return port;
    }

    public Path authorityFile() {
        return folder.path().resolve("authority.crt");
    }

    public String url(String database) {
        return "postgres://helm:s3cr3t%20'p%40ss%2F+@" + Loopback.HOST + ":" + port + "/" + database;
    }

    /** The same as {@code key=value} pairs. */
    public String pairs(String database) {
        return "host=" + Loopback.HOST + " port = " + port + " user=helm password='s3cr3t \\'p@ss/+' dbname="
                + database;
    }

    /** A line for each row, with a bar between columns. */
    public List<String> query(String database, String sql) {
        return run(List.of(program("psql"), "-XAt", "-d", pairs(database), "-c", sql))
                .lines()
                .toList();
    }

    /** The statements that would make its tables, indexes and grants. */
    public List<String> schema(String database) {
        return run(List.of(program("pg_dump"), "--schema-only", "-d", pairs(database)))
                .lines()
                .filter(line -> !line.startsWith("\\"))
                .toList();
    }

    private void start() throws IOException {
        Authority authority = new Authority();
        folder.write("authority.crt", authority.certificatePem());
        folder.write("server.crt", authority.server().certificatePem());
        folder.write("password", PASSWORD);
        Files.setPosixFilePermissions(
                folder.write("server.key", authority.server().keyPem()), PosixFilePermissions.fromString("rw-------"));
        if (isRoot) {
            run(List.of(
                    Programs.locate("chown").toString(),
                    "-R",
                    NOBODY,
                    folder.path().toString()));
        }
        asOwner(
                "initdb",
                "-D",
                "data",
                "-U",
                "helm",
                "--pwfile=password",
                "-A",
                "scram-sha-256",
                "-E",
                "UTF8",
                "--no-sync");
        String options = "-h " + Loopback.HOST + " -p " + port + " -c unix_socket_directories= -c fsync=off"
                + " -c ssl=on -c ssl_cert_file=../server.crt -c ssl_key_file=../server.key";
        asOwner("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options);
    }

    private void stop() {
        if (Files.exists(folder.path().resolve("data/postmaster.pid"))) {
            asOwner("pg_ctl", "stop", "-D", "data", "-m", "immediate");
        }
        folder.close();
    }

    /** PostgreSQL refuses to run as root. */
    private void asOwner(String program, String... arguments) {
        List<String> command = new ArrayList<>();
        if (isRoot) {
            command.addAll(List.of(
                    Programs.locate("setpriv").toString(), "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        command.add(program(program));
        command.addAll(List.of(arguments));
        run(command);
    }

    private String program(String name) {
        return programs.resolve(name).toString();
    }

    private String run(List<String> command) {
        Program.Result result = Programs.at(Path.of(command.get(0)))
                .run(Program.Call.in(folder.path(), command.subList(1, command.size())));
        if (result.failed()) {
            throw new AssertionError(command + " failed: " + result.text() + result.err());
        }
        return result.text();
    }
}

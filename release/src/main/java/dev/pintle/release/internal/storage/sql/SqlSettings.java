package dev.pintle.release.internal.storage.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A connection string and the {@code PG*} variables, in the JDBC driver's terms and with Helm's defaults. */
final class SqlSettings {
    private static final Map<String, String> VARIABLES = Map.ofEntries(
            Map.entry("host", "PGHOST"),
            Map.entry("port", "PGPORT"),
            Map.entry("dbname", "PGDATABASE"),
            Map.entry("user", "PGUSER"),
            Map.entry("password", "PGPASSWORD"),
            Map.entry("passfile", "PGPASSFILE"),
            Map.entry("options", "PGOPTIONS"),
            Map.entry("application_name", "PGAPPNAME"),
            Map.entry("connect_timeout", "PGCONNECT_TIMEOUT"),
            Map.entry("target_session_attrs", "PGTARGETSESSIONATTRS"),
            Map.entry("sslmode", "PGSSLMODE"),
            Map.entry("sslcert", "PGSSLCERT"),
            Map.entry("sslkey", "PGSSLKEY"),
            Map.entry("sslrootcert", "PGSSLROOTCERT"),
            Map.entry("sslnegotiation", "PGSSLNEGOTIATION"),
            Map.entry("hostaddr", "PGHOSTADDR"),
            Map.entry("service", "PGSERVICE"));

    /** Settings that are refused: ignoring them would reach another server, or the right one less safely. */
    private static final List<String> UNSUPPORTED =
            List.of("hostaddr", "service", "sslinline", "ssl_min_protocol_version", "ssl_max_protocol_version");

    /** Settings that only tune Helm's client, and mean nothing to the server. */
    private static final Set<String> CLIENT_ONLY =
            Set.of("binary_parameters", "disable_prepared_binary_result", "fallback_application_name", "sslsni");

    private static final List<String> SSL_MODES =
            List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");
    private static final Map<String, String> SERVER_TYPES = Map.of(
            "any", "any",
            "read-write", "primary",
            "primary", "primary",
            "read-only", "secondary",
            "standby", "secondary",
            "prefer-standby", "preferSecondary");
    private static final String TIMEOUT_SECONDS = "30";

    private final Map<String, String> given = new TreeMap<>();
    private final Map<String, String> environment;

    SqlSettings(String connectionString, Map<String, String> environment) {
        this.environment = environment;
        VARIABLES.forEach((key, variable) -> given.put(key, environment.getOrDefault(variable, "")));
        given.putAll(ConnectionString.parse(connectionString));
        given.values().removeIf(String::isEmpty);
        UNSUPPORTED.stream().filter(given::containsKey).findFirst().ifPresent(key -> {
            throw ConnectionString.invalid(key + " is not supported");
        });
    }

    /** The JDBC URL, which holds no password. */
    String url() {
        List<String> addresses = new ArrayList<>();
        for (int i = 0; i < hosts().size(); i++) {
            String host = hosts().get(i);
            addresses.add((host.contains(":") ? "[" + host + "]" : host) + ":" + port(i));
        }
        return "jdbc:postgresql://" + String.join(",", addresses) + "/" + URLEncoder.encode(database(), UTF_8);
    }

    /** The driver's properties. They include all that it would otherwise look for in the process's environment or home folder. */
    Properties properties() {
        Properties properties = new Properties();
        properties.setProperty("user", user());
        properties.setProperty("password", password());
        properties.setProperty("ApplicationName", given.getOrDefault("application_name", "pintle"));
        properties.setProperty("targetServerType", serverType());
        properties.setProperty("connectTimeout", connectTimeout());
        properties.setProperty("loginTimeout", connectTimeout());
        properties.setProperty("socketTimeout", TIMEOUT_SECONDS);
        // Named statements break behind a pooler.
        properties.setProperty("prepareThreshold", "0");
        // The detail of an error may quote a record.
        properties.setProperty("logServerErrorDetail", "false");
        properties.setProperty("gssEncMode", "disable");
        if (!options().isEmpty()) {
            properties.setProperty("options", options());
        }
        addTls(properties);
        return properties;
    }

    private void addTls(Properties properties) {
        String mode = given.getOrDefault("sslmode", "require");
        if (!SSL_MODES.contains(mode)) {
            throw ConnectionString.invalid("sslmode must be one of " + String.join(", ", SSL_MODES));
        }
        String roots = file("sslrootcert", ".postgresql/root.crt");
        if (mode.equals("require") && !roots.isEmpty()) {
            mode = roots.equals("system") ? "verify-full" : "verify-ca";
        }
        if (mode.startsWith("verify") && (roots.isEmpty() || roots.equals("system"))) {
            properties.setProperty("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
        }
        properties.setProperty("sslmode", mode);
        properties.setProperty("sslrootcert", roots);
        properties.setProperty("sslcert", file("sslcert", ".postgresql/postgresql.crt"));
        properties.setProperty("sslkey", file("sslkey", ".postgresql/postgresql.key"));
        properties.setProperty("sslNegotiation", given.getOrDefault("sslnegotiation", "postgres"));
    }

    /** The file that the setting names, or else the usual one in the home folder if it exists, or else empty. */
    private String file(String key, String inHome) {
        String home = environment.getOrDefault("HOME", "");
        Path usual = Path.of(home, inHome);
        return given.getOrDefault(key, !home.isEmpty() && Files.exists(usual) ? usual.toString() : "");
    }

    private List<String> hosts() {
        List<String> hosts = List.of(given.getOrDefault("host", "localhost").split(",", -1));
        if (!hosts.stream().allMatch(host -> host.matches("[\\w.:-]+"))) {
            throw ConnectionString.invalid("host must be a name or an IP address. A Unix socket is not supported");
        }
        return hosts;
    }

    private String port(int index) {
        List<String> ports = List.of(given.getOrDefault("port", "").split(",", -1));
        if (ports.size() != 1 && ports.size() != hosts().size()) {
            throw ConnectionString.invalid("there must be one port, or one for each host");
        }
        String port = ports.get(ports.size() == 1 ? 0 : index);
        if (!port.isEmpty() && !(port.matches("[1-9]\\d{0,4}") && Integer.parseInt(port) <= 65_535)) {
            throw ConnectionString.invalid("port must be a number from 1 to 65535");
        }
        return port.isEmpty() ? "5432" : port;
    }

    private String user() {
        return given.getOrDefault("user", environment.getOrDefault("USER", System.getProperty("user.name", "")));
    }

    private String database() {
        return given.getOrDefault("dbname", user());
    }

    private String password() {
        String password = given.get("password");
        return password != null
                ? password
                : PasswordFile.lookUp(
                        file("passfile", ".pgpass"), List.of(hosts().get(0), port(0), database(), user()));
    }

    private String serverType() {
        return Optional.ofNullable(SERVER_TYPES.get(given.getOrDefault("target_session_attrs", "any")))
                .orElseThrow(() -> ConnectionString.invalid("target_session_attrs has an unknown value"));
    }

    private String connectTimeout() {
        String seconds = given.getOrDefault("connect_timeout", TIMEOUT_SECONDS);
        if (!seconds.matches("\\d{1,6}")) {
            throw ConnectionString.invalid("connect_timeout must be a number of seconds");
        }
        return seconds;
    }

    /** The server's own settings, such as {@code search_path}: all keys that the client does not know. */
    private String options() {
        return given.entrySet().stream()
                .filter(setting -> !VARIABLES.containsKey(setting.getKey()) && !CLIENT_ONLY.contains(setting.getKey()))
                .map(setting ->
                        " -c " + setting.getKey() + "=" + setting.getValue().replaceAll("[\\s\\\\]", "\\\\$0"))
                .collect(Collectors.joining("", given.getOrDefault("options", ""), ""))
                .stripLeading();
    }
}

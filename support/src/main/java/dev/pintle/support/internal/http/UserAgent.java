package dev.pintle.support.internal.http;

import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;

/** The {@code User-Agent} of all requests. The API server names the manager of a field after what precedes the first slash, so that has to be Helm's. */
public final class UserAgent {
    private static final Header HEADER = new Header("User-Agent", "Helm/4.2.0 Pintle/" + version());

    private UserAgent() {}

    public static Header header() {
        return HEADER;
    }

    /** Maven writes it into the jar, so loose classes have none. */
    private static String version() {
        Properties build = new Properties();
        try (InputStream file =
                UserAgent.class.getResourceAsStream("/META-INF/maven/dev.pintle/pintle-support/pom.properties")) {
            if (file != null) {
                build.load(file);
            }
        } catch (IOException e) {
            throw new OperationFailure("cannot read Pintle's own jar: " + e.getMessage(), e);
        }
        return build.getProperty("version", "dev");
    }
}

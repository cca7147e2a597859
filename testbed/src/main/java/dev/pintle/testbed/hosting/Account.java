package dev.pintle.testbed.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** The one user that the servers know. */
public final class Account {
    public static final String USER = "ci";
    public static final String PASSWORD = "s3cret:é";
    public static final String IDENTITY_TOKEN = "refresh&me";
    public static final String BASIC =
            "Basic " + Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(UTF_8));

    private Account() {}
}

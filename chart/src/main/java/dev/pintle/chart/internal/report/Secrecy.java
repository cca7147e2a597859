package dev.pintle.chart.internal.report;

import java.util.regex.Pattern;

/** What messages must not quote. It goes by names, and errs towards hiding. */
public final class Secrecy {
    /** Found in a document that is a Secret, even one that does not parse. */
    public static final Pattern SECRET_KIND = Pattern.compile("kind[\"']?\\s*:\\s*[\"']?Secret");

    /** Found in a key or a line that may hold a secret. */
    public static final Pattern SENSITIVE =
            Pattern.compile("(?i)pass|pwd|token|secret|credential|private|auth|[a-z_.-]key|://[^/@\\s]{1,200}@");

    private Secrecy() {}
}

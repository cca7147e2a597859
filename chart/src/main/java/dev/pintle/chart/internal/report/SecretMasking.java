package dev.pintle.chart.internal.report;

import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hides what may be secret in a document that a message quotes. It goes by lines and names, and errs towards hiding. */
public final class SecretMasking {
    /** Found in a document that is a Secret, even one that does not parse. */
    public static final Pattern SECRET_KIND = Pattern.compile("kind[\"']?\\s*:\\s*[\"']?Secret");

    /** Found in a key or a line that may hold a secret. */
    public static final Pattern SENSITIVE =
            Pattern.compile("(?i)pass|pwd|token|secret|credential|private|auth|[a-z_.-]key|://[^/@\\s]{1,200}@");

    private static final String MASK = "***";

    private static final Pattern KEY = Pattern.compile("[\\s-]*+[\"']?([\\w./-]++)[\"']?:(?=\\s|$)");
    private static final Set<String> HARMLESS = Set.of("apiVersion", "kind", "name", "namespace");

    private final boolean isSecret;
    /** The indentation of the key whose lines are hidden, if there is one. */
    private int hiddenBelow = Integer.MAX_VALUE;

    private boolean inText;
    private boolean afterSensitive;
    /** Text that is indented too little has left its key, but is as secret as before. */
    private boolean afterHidden;

    private SecretMasking(boolean isSecret) {
        this.isSecret = isSecret;
    }

    /** Lines with no kind that follow a Secret count as part of it, since a {@code ---} in its content has cut them off. */
    public static List<String> of(List<String> lines, boolean followsSecret) {
        SecretMasking masking = new SecretMasking(lines.stream().anyMatch(SECRET_KIND.asPredicate())
                || (followsSecret && lines.stream().noneMatch(line -> line.matches("(?s)kind:.*"))));

        List<String> masked = new ArrayList<>();
        lines.forEach(line -> masked.add(
                line.isBlank() || line.strip().equals("---")
                        ? line.stripTrailing()
                        : masking.next(line.stripTrailing())));
        return masked;
    }

    private String next(String line) {
        int indent = GoString.indentOf(line);
        boolean isBelow = indent > hiddenBelow;
        boolean sensitive = SENSITIVE.matcher(CheckedText.of(line)).find();
        Matcher key = KEY.matcher(CheckedText.of(line));
        if ((isBelow && inText) || !key.lookingAt()) {
            afterSensitive |= sensitive;
            return isSecret || isBelow || afterSensitive || afterHidden ? " ".repeat(indent) + MASK : line;
        }
        String value = line.substring(key.end()).strip();
        boolean isHarmless = HARMLESS.contains(key.group(1)) && !isBelow && value.matches("[\\w./-]*");
        afterHidden = !isHarmless
                && (isSecret
                        || isBelow
                        || sensitive
                        || (afterSensitive && key.group(1).equals("value")));
        afterSensitive = sensitive;
        inText = value.matches("[|>][-+\\d]*");
        if (!isBelow) {
            hiddenBelow = afterHidden && !key.group(1).equals("metadata") ? key.start(1) : Integer.MAX_VALUE;
        }
        return afterHidden && !value.isEmpty() && !inText ? key.group() + " " + MASK : line;
    }
}

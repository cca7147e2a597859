package dev.pintle.release.internal.kubeconfig;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.http.Header;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Whom to act as, which the server learns from headers. */
public record Impersonation(String user, String uid, List<String> groups, Map<String, List<String>> extra) {
    static Impersonation of(ConfigFields entry) {
        ConfigFields extra = entry.object("as-user-extra");
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (String key : extra.tree().fields().keySet()) {
            values.put(key, extra.texts(key));
        }
        return new Impersonation(entry.text("as"), entry.text("as-uid"), entry.texts("as-groups"), values);
    }

    Impersonation with(KubeFlags flags) {
        return new Impersonation(
                flags.asUser().isEmpty() ? user : flags.asUser(),
                uid,
                flags.asGroups().isEmpty() ? groups : flags.asGroups(),
                extra);
    }

    boolean lacksUser() {
        return user.isEmpty() && !(uid.isEmpty() && groups.isEmpty() && extra.isEmpty());
    }

    public List<Header> headers() {
        List<Header> headers = new ArrayList<>();
        if (!user.isEmpty()) {
            headers.add(new Header("Impersonate-User", user));
        }
        if (!uid.isEmpty()) {
            headers.add(new Header("Impersonate-Uid", uid));
        }
        for (String group : groups) {
            headers.add(new Header("Impersonate-Group", group));
        }
        for (Map.Entry<String, List<String>> field : extra.entrySet()) {
            for (String value : field.getValue()) {
                headers.add(new Header("Impersonate-Extra-" + escape(field.getKey()), value));
            }
        }
        return headers;
    }

    /** What a header's name cannot hold is percent-encoded, and the server decodes it. */
    private static String escape(String key) {
        StringBuilder escaped = new StringBuilder();
        for (char c : GoString.of(key).toCharArray()) {
            boolean legal = c < 0x80 && (Character.isLetterOrDigit(c) || "!#$&'*+-.^_`|~".indexOf(c) >= 0);
            escaped.append(legal ? String.valueOf(c) : String.format(Locale.ROOT, "%%%02X", (int) c));
        }
        return escaped.toString();
    }
}

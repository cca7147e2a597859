package dev.pintle.testbed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Renders pieces of template text inside a fixed chart, and gets their exact output past Helm's YAML check. */
public final class Snippets {
    private static final Map<String, String> CHART = Map.of(
            "c/Chart.yaml", """
                    apiVersion: v2
                    name: c
                    version: 1.2.3
                    appVersion: 1.10
                    keywords: [web, 7]
                    annotations: {team: core}
                    maintainers: [{name: Platform team}]
                    """,
            "c/values.yaml", """
                    text: hello
                    count: 3
                    big: 1000000
                    ratio: 0.5
                    flag: true
                    list: [a, 1, null, true]
                    map: {b: 2, a: {x: 1}, é: ü}
                    empty: {}
                    """,
            "c/conf/app.ini", "a=1\nb=2\n",
            "c/conf/deep/é.txt", "é\r\nü",
            "c/empty.txt", "");

    private Snippets() {}

    /** A bare expression prints its type and value. Text with actions in it stays as it is. */
    public static String template(String snippet) {
        return snippet.contains("{{") ? snippet : "{{ $r := " + snippet + " }}{{ printf \"%T %#v\" $r $r }}";
    }

    public static Job job(List<String> snippets) {
        Map<String, String> files = new HashMap<>(CHART);
        StringBuilder driver = new StringBuilder();
        for (int i = 0; i < snippets.size(); i++) {
            String name = "c/templates/_" + i;
            files.put(name, template(snippets.get(i)));
            driver.append("#={{ include \"").append(name).append("\" . | b64enc }}\n");
        }
        files.put("c/templates/out.yaml", driver.toString());
        return new Job(files, List.of("template", "r", "c"));
    }

    /** The output of a job's one snippet, on one line and in quotes. */
    public static String output(Program.Result result) {
        byte[] bytes = Base64.getDecoder()
                .decode(result.out().substring(result.out().indexOf("#=") + 2).strip());
        String text = new String(bytes, UTF_8);
        boolean isText = Arrays.equals(text.getBytes(UTF_8), bytes);
        StringBuilder out = new StringBuilder("«");
        (isText ? text : new String(bytes, ISO_8859_1)).codePoints().forEach(c -> {
            boolean visible =
                    !Character.isISOControl(c) && (isText ? c != 0x2028 && c != 0x2029 && c != 0xFEFF : c < 0x80);
            out.append(c == '\n' ? "⏎" : visible ? Character.toString(c) : "‹" + Integer.toHexString(c) + "›");
        });
        return out + "»";
    }

    /** The innermost reason for a failure. */
    public static String reason(Program.Result result) {
        assertThat(result.err()).doesNotContain("a fault in Pintle");
        // Only the error is Helm's, and not the explanation after it.
        List<String> lines = result.err()
                .replaceFirst("(?s)\n\n  in .*", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("Use --debug") && !line.startsWith("in "))
                .toList();
        return lines.get(lines.size() - 1).replaceFirst("^Error: (template: .*>: )?", "");
    }
}

package dev.pintle.chart.generated;

import dev.pintle.testbed.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Random {@code --set} flags and trees of subcharts, and the jobs that show what values come of them. */
record ChartGenerators(Dice dice) {
    private static final String KEYS = "a b c on";
    private static final String NAMES = "x y1 z";

    /** Stands for the key that keeps one input's values apart from the others in its job. */
    private static final String OWN_KEY = "§";

    List<String> setFlags() {
        List<String> flags = new ArrayList<>();
        for (int i = dice.below(2); i < 2; i++) {
            String flag = dice.word("--set --set --set --set-string --set-json --set-literal");
            String text = dice.repeat(
                    1,
                    2,
                    ",",
                    () -> OWN_KEY + dice.repeat(1, 3, "", () -> dice.word(".a .b .c .d .e .f [0] [1] [2] .x\\.y .ab"))
                            + "=" + setValue(flag));
            flags.add(flag + "="
                    + (dice.oneIn(8) ? dice.mutate(text, "", ",", ".", "=", "[", "]", "{", "}", "\\", " ") : text));
        }
        return flags;
    }

    private String setValue(String flag) {
        if (flag.equals("--set-json")) {
            return dice.pick("1", "1e6", "null", "\"a,b\"", "[1, {\"a\": null}]", "{\"a\": {\"b\": 2}}", "", " true ");
        }
        Supplier<String> scalar =
                () -> dice.word("1 0 -01 +5 007 1.5 9223372036854775808 true FALSE Null yes  a=b a\\,b a\\\\ [] a.b x");
        return dice.oneIn(4) ? "{" + dice.repeat(0, 3, ",", scalar) + "}" : scalar.get();
    }

    static Job setJob(List<List<String>> inputs) {
        List<String> arguments = new ArrayList<>(List.of("template", "r", "c"));
        for (int i = 0; i < inputs.size(); i++) {
            for (String flag : inputs.get(i)) {
                arguments.add(flag.replace(OWN_KEY, "k" + i));
            }
        }
        return new Job(
                Map.of(
                        "c/Chart.yaml",
                        "{name: c, version: 1.0.0}",
                        "c/templates/out.yaml",
                        "# {{ printf \"%#v\" .Values }}"),
                arguments);
    }

    /** Files by path. The user's values are in {@code user.json}. */
    SortedMap<String, String> tree() {
        SortedMap<String, String> files = new TreeMap<>();
        chart("", "top", 3, false, files);
        files.put("user.json", values(2));
        return files;
    }

    /** In a chart that is used twice, Helm lets the uses corrupt each other unless all below it is declared. */
    private void chart(String folder, String name, int depth, boolean usedTwice, Map<String, String> files) {
        List<String> dependencies = new ArrayList<>();
        for (String child : NAMES.split(" ", -1)) {
            if (depth > 0 && dice.oneIn(depth == 3 ? 2 : 3)) {
                boolean aliased = dice.oneIn(5);
                chart(folder + "charts/" + child + "/", child, depth - 1, usedTwice || aliased, files);
                String range = usedTwice || !dice.oneIn(6) ? dice.word("1.x 1.0.0 *") : "2.0.0";
                if (!dice.oneIn(5) || (usedTwice && !aliased)) {
                    dependencies.add(dependency(child, "", range));
                }
                if (aliased) {
                    dependencies.add(dependency(child, child + "2", range));
                }
            }
        }
        String declared = dependencies.isEmpty() && !dice.oneIn(4)
                ? ""
                : ", dependencies: [" + String.join(", ", dependencies) + "]";
        files.put(folder + "Chart.yaml", "{apiVersion: v2, name: " + name + ", version: 1.0.0" + declared + "}");
        files.put(folder + "values.yaml", values(2));
        files.put(
                folder + "templates/out.yaml",
                "# {{ toJson .Values }}\n# {{ range .Chart.Dependencies }}{{ .Name }} {{ .Enabled }} {{ end }}");
    }

    /** Imports name only {@code exports}, which holds maps: importing a scalar is an addition of Pintle's. */
    private String dependency(String name, String alias, String range) {
        String key = alias.isEmpty() ? name : alias;
        return "{name: " + name + ", version: '" + range + "'" + (alias.isEmpty() ? "" : ", alias: " + alias)
                + dice.maybe(
                        2,
                        ", condition: '"
                                + dice.repeat(
                                        1, 2, ",", () -> dice.pick(key + ".on", "on", "global.on", "a.on", "missing"))
                                + "'")
                + dice.maybe(3, ", tags: [" + dice.repeat(1, 2, ", ", () -> dice.word("t u")) + "]")
                + dice.maybe(3, ", import-values: [" + importRule("e") + dice.maybe(2, ", " + importRule("f")) + "]")
                + "}";
    }

    private String importRule(String export) {
        return dice.pick(export, "{child: exports." + export + ", parent: " + dice.word("a b.c . global") + "}");
    }

    private String values(int depth) {
        List<String> members = new ArrayList<>(List.of(members(2)));
        members.add(dice.maybe(2, "\"global\": {" + members(3) + "}"));
        members.add(dice.maybe(4, "\"tags\": {\"" + dice.word("t u") + "\": " + dice.word("true false") + "}"));
        members.add(dice.maybe(2, "\"exports\": {\"e\": {" + members(2) + "}, \"f\": {" + members(1) + "}}"));
        for (String child : (NAMES + " x2").split(" ", -1)) {
            members.add(
                    depth > 0 && dice.oneIn(4)
                            ? "\"" + child + "\": " + (dice.oneIn(80) ? "null" : values(depth - 1))
                            : "");
        }
        members.removeIf(String::isEmpty);
        return "{" + String.join(", ", members) + "}";
    }

    private String members(int depth) {
        return dice.repeat(0, 3, ", ", () -> {
            String key = dice.word(KEYS);
            String value = key.equals("on")
                    ? dice.word("true true false null")
                    : depth > 0 && dice.oneIn(2)
                            ? "{" + members(depth - 1) + "}"
                            : dice.word("1 2 3 null null [1,null]");
            return "\"" + key + "\": " + value;
        });
    }

    /** One tree is the top chart. Several become the subcharts of an umbrella. */
    static Job treeJob(List<SortedMap<String, String>> trees) {
        Map<String, String> files = new HashMap<>(
                Map.of("c/Chart.yaml", "{apiVersion: v2, name: umbrella, version: 1.0.0, dependencies: []}"));
        StringJoiner user = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < trees.size(); i++) {
            String name = "top" + i;
            String folder = trees.size() == 1 ? "c/" : "c/charts/" + name + "/";
            trees.get(i)
                    .forEach(
                            (path, content) -> files.put(folder + path, content.replace("name: top", "name: " + name)));
            user.add(name + ": " + trees.get(i).get("user.json"));
        }
        files.put("user.yaml", trees.size() == 1 ? trees.get(0).get("user.json") : user.toString());
        return new Job(files, List.of("template", "r", "c", "-f", "user.yaml"));
    }
}

package dev.pintle.chart.internal.lint;

import dev.pintle.chart.internal.load.ChartTree;
import dev.pintle.chart.internal.load.ChartYamlTypes;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.RepeatedKeys;
import dev.pintle.chart.internal.yaml.TargetType;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.YamlFields;
import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;

/** The rules for Chart.yaml as it is written, before loading fills in or cleans up anything. */
final class ChartYamlRules {
    private static final String LOWEST_VERSION = "0.0.0-0";

    private final YamlFields fields;
    private final Dict document;
    private final Problems problems;

    private ChartYamlRules(Dict document, Problems problems) {
        this.fields = YamlFields.of(document, ChartYamlTypes.METADATA.type());
        this.document = document;
        this.problems = problems;
    }

    static YamlFields read(ChartTree tree) {
        String file = tree.shown(LoadedChart.METADATA);
        return Yaml.reading(file, 0, () -> ChartYamlTypes.METADATA.read(tree.read(LoadedChart.METADATA), file));
    }

    static void check(ChartTree tree, Problems problems) {
        if (tree.entry(LoadedChart.METADATA) == ChartTree.Entry.FOLDER) {
            problems.error("should be a file, not a directory", null);
        }
        try {
            read(tree);
        } catch (Failure e) {
            problems.failure("unable to parse YAML\n\t", e);
            return;
        }
        String file = tree.shown(LoadedChart.METADATA);
        String text = tree.read(LoadedChart.METADATA);
        Dict document = Yaml.readTyped(Yaml.fromUtf16(text), file) instanceof Dict dict ? dict : new Dict();
        RepeatedKeys.in(text, file)
                .or(() -> ChartYamlTypes.METADATA
                        .mismatch(document, true, new Position(file, 1, 1))
                        .map(mismatch ->
                                new Failure(TargetType.Mismatch.IN_YAML + mismatch.getMessage(), mismatch.position())))
                .ifPresent(fault -> problems.warning(
                        "failed to strictly parse chart metadata file\n\t" + fault.getMessage(), fault.position()));
        new ChartYamlRules(document, problems).checkFields();
    }

    private void checkFields() {
        String name = fields.string("name");
        String apiVersion = fields.string("apiVersion");
        String version = fields.string("version");
        String icon = fields.string("icon");
        require(!name.isEmpty(), "name", "name is required");
        require(!name.contains("/"), "name", "chart name " + Quoting.quote(name) + " is invalid");
        require(
                apiVersion.equals("v1") || apiVersion.equals("v2"),
                "apiVersion",
                "apiVersion " + (apiVersion.isEmpty() ? "is required" : "'" + apiVersion + "' is not valid")
                        + ". The value must be either \"v1\" or \"v2\"");
        requireText("version");
        Version parsed = Version.parseOrNull(version);
        if (parsed == null) {
            error(
                    "version",
                    version.isEmpty() ? "version is required" : "version '" + version + "' is not a valid SemVer");
        } else if (parsed.compare(Version.parse(LOWEST_VERSION)) <= 0) {
            error("version", "version \"" + parsed + "\" is less than or equal to \"" + LOWEST_VERSION + "\"");
        }
        requireText("appVersion");
        checkMaintainers();
        fields.strings("sources").stream()
                .filter(source -> !EmailAndUrlSyntax.isAbsoluteUrl(source))
                .findFirst()
                .ifPresent(source -> error("sources", "invalid source URL '" + source + "'"));
        if (icon.isEmpty()) {
            problems.info("icon is recommended", null);
        } else if (!EmailAndUrlSyntax.isAbsoluteUrl(icon)) {
            error("icon", "invalid icon URL '" + icon + "'");
        }
        if (!apiVersion.equals("v2")) {
            require(
                    fields.string("type").isEmpty(),
                    "type",
                    "chart type is not valid in apiVersion '" + apiVersion + "'. It is valid in apiVersion 'v2'");
            require(
                    fields.list("dependencies").isEmpty(),
                    "dependencies",
                    "dependencies are not valid in the Chart file with apiVersion '" + apiVersion
                            + "'. They are valid in apiVersion 'v2'");
        }
        if (parsed == null || !parsed.toString().equals(version)) {
            problems.warning("version '" + version + "' is not a valid SemVerV2", fields.origin("version"));
        }
    }

    /** Reports the first fault among the maintainers. */
    private void checkMaintainers() {
        List<YamlFields> maintainers = fields.objects("maintainers");
        for (int i = 0; i < maintainers.size(); i++) {
            YamlFields maintainer = maintainers.get(i);
            String name = maintainer.string("name");
            String email = maintainer.string("email");
            String url = maintainer.string("url");
            if (name.isEmpty()) {
                error(
                        "maintainers",
                        fields.list("maintainers").get(i) == null
                                ? "a maintainer entry is empty"
                                : "each maintainer requires a name");
            } else if (!email.isEmpty() && !EmailAndUrlSyntax.isEmail(email)) {
                problems.error(
                        "invalid email '" + email + "' for maintainer '" + name + "'", maintainer.origin("email"));
            } else if (!url.isEmpty() && !EmailAndUrlSyntax.isWebAddress(url)) {
                problems.error("invalid url '" + url + "' for maintainer '" + name + "'", maintainer.origin("url"));
            } else {
                continue;
            }
            return;
        }
    }

    /** Requires a field to be a string, since an unquoted {@code 1.10} is read as 1.1. */
    private void requireText(String key) {
        Object value = document.get(key);
        String type = value == null ? "<nil>" : value instanceof Boolean ? "bool" : "float64";
        require(
                !document.has(key) || value instanceof String,
                key,
                key + " should be of type string but it's of type " + type);
    }

    private void require(boolean holds, String key, String message) {
        if (!holds) {
            error(key, message);
        }
    }

    private void error(String key, String message) {
        problems.error(message, fields.origin(key));
    }
}

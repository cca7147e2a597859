package dev.pintle.release.internal.kubeconfig;

import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One map in a kubeconfig or in a plugin's answer. Unknown fields are ignored, and a known one of the wrong type is an
 * error that names the field but never its value.
 */
public final class ConfigFields {
    private final JsonValue tree;
    private final String path;

    private ConfigFields(JsonValue tree, String path) {
        this.tree = tree;
        this.path = path;
    }

    /** Parses YAML that is given with one char per byte. */
    public static ConfigFields ofYaml(String text) {
        try {
            Object document = Yaml.read(Yaml.fromUtf16(text));
            return of(new JsonValue(document instanceof Dict dict ? JavaValues.toMap(dict) : document));
        } catch (YamlError e) {
            throw new OperationFailure(withoutContent(e));
        } catch (GoError mayQuoteContent) {
            throw new OperationFailure("yaml: the document is too deep, or holds a value that JSON has no form for");
        }
    }

    /** The error's message without any of the file's text, which could be a password. Only syntax errors never quote it. */
    private static String withoutContent(YamlError error) {
        String message = String.valueOf(error.getMessage()).replace("error converting YAML to JSON: ", "");
        return message.startsWith("yaml: line ")
                ? message
                : "yaml: line " + error.position("", 0).line()
                        + ": not valid YAML in UTF-8, or in UTF-16 with a byte order mark";
    }

    public static ConfigFields of(JsonValue document) {
        return new ConfigFields(document, "").checked("the document");
    }

    public JsonValue tree() {
        return tree;
    }

    public boolean isPresent() {
        return tree.isPresent();
    }

    public String text(String name) {
        return expect(tree.at(name), String.class, path + name, "a string").text();
    }

    boolean isTrue(String name) {
        return expect(tree.at(name), Boolean.class, path + name, "true or false")
                .isTrue();
    }

    List<String> texts(String name) {
        List<String> texts = new ArrayList<>();
        for (JsonValue item : items(name)) {
            texts.add(expect(item, String.class, "each of " + path + name, "a string")
                    .text());
        }
        return texts;
    }

    /** The decoded content, with one char per byte. */
    public String base64(String name) {
        try {
            return GoString.of(
                    Base64.getDecoder().decode(text(name).replace("\r", "").replace("\n", "")));
        } catch (IllegalArgumentException e) {
            throw new OperationFailure("illegal base64 data in " + path + name, e);
        }
    }

    /** A file name, which starts at the folder if it is relative. */
    @Nullable
    Path file(String name, Path folder) {
        return text(name).isEmpty() ? null : LocalFiles.resolve(folder, text(name));
    }

    public ConfigFields object(String name) {
        return new ConfigFields(tree.at(name), path + name + ".").checked(path + name);
    }

    List<ConfigFields> objects(String name) {
        List<ConfigFields> objects = new ArrayList<>();
        for (JsonValue item : items(name)) {
            String place = path + name + "[" + objects.size() + "]";
            objects.add(new ConfigFields(item, place + ".").checked(place));
        }
        return objects;
    }

    private List<JsonValue> items(String name) {
        return expect(tree.at(name), List.class, path + name, "a list").items();
    }

    private ConfigFields checked(String place) {
        expect(tree, Map.class, place, "a map");
        return this;
    }

    private static JsonValue expect(JsonValue field, Class<?> type, String place, String wanted) {
        if (field.isPresent() && !type.isInstance(field.value())) {
            throw new OperationFailure(place + " must be " + wanted);
        }
        return field;
    }
}

package dev.pintle.chart.internal.yaml.read;

import java.util.List;

/** A YAML document as written, before scalars get types and aliases are expanded. */
public sealed interface Node {
    YamlToken start();

    /** A string, number, boolean or null as it is written. The tag is empty when there is none. */
    record Scalar(YamlToken start, String tag, String text, boolean plain) implements Node {}

    record Sequence(YamlToken start, List<Node> items) implements Node {}

    /** A map. In its list, keys and values take turns. */
    record Mapping(YamlToken start, List<Node> keysAndValues) implements Node {}

    /** A part that has been decoded already, so that its nodes need not be kept. */
    record Decoded(YamlToken start, Object value) implements Node {}

    record Alias(YamlToken start, Node target) implements Node {}
}

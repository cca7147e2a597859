package dev.pintle.builds.internal;

import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.read.Cursor;
import dev.pintle.chart.internal.yaml.read.Tokenizer;
import dev.pintle.chart.internal.yaml.read.YamlToken;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fills in the placeholders <code>${project.…}</code>, and those that the build names, in the scalars of a YAML file.
 * Comments and all other placeholders stay as they are. A second {@code $} in front keeps one from being filled in.
 *
 * @param properties gives a placeholder's value
 */
public record PlaceholderFiller(Set<String> named, Function<String, Optional<String>> properties) {
    private static final String PROJECT = "project.";
    private static final Pattern PLACEHOLDER = Pattern.compile("(\\$?)\\$\\{([\\w.-]+)}");
    private static final Pattern LINE_BREAK = Pattern.compile("\r\n|[\r\n]|\302\205|\342\200[\250\251]");
    private static final Pattern QUOTED = Pattern.compile("(?s)\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^']++|'')*+'");

    /** Fills in text that is not YAML. */
    public String inText(String text) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(isOurs(found) ? valueOf(found) : found.group()));
    }

    /** The first placeholder in the text that is left alone, such as Spring's. */
    public Optional<String> firstOtherIn(String text) {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .filter(found -> !isOurs(found))
                .map(MatchResult::group)
                .findFirst();
    }

    /**
     * Fills in a file, whose content has one char for each byte. It returns that very content if there is nothing to fill in.
     *
     * @param file what errors call it
     * @param version if given, the value of each {@code version} key that is just the project's version
     */
    public String inYaml(String file, String content, @Nullable Supplier<String> version) {
        String text = ValuesFile.toUtf8(content);
        if (PLACEHOLDER.matcher(text).results().noneMatch(this::isOurs)) {
            return content;
        }
        String filled = Yaml.reading(GoString.of(file), 0, () -> new MarkedFile(this, file, text).fill(version));
        return filled.equals(text) ? content : filled;
    }

    private boolean isOurs(MatchResult placeholder) {
        return placeholder.group(2).startsWith(PROJECT) || named.contains(placeholder.group(2));
    }

    private String valueOf(MatchResult placeholder) {
        if (!placeholder.group(1).isEmpty()) {
            return placeholder.group().substring(1);
        }
        return properties
                .apply(placeholder.group(2))
                .orElseThrow(() -> new OperationFailure(placeholder.group()
                        + " has no value in this build. To keep it as text, write $" + placeholder.group()));
    }

    /** A file with a plain word for each placeholder, whose braces would not parse inside a flow collection. */
    private static final class MarkedFile {
        private final PlaceholderFiller filler;
        private final String file;
        private final String text;
        private final Pattern mark;
        private final List<MatchResult> placeholders = new ArrayList<>();
        private final List<Integer> lineStarts = new ArrayList<>(List.of(0));

        MarkedFile(PlaceholderFiller filler, String file, String original) {
            this.filler = filler;
            this.file = file;
            String word = YamlScalars.unusedWord(original);
            this.mark = Pattern.compile(word + "(\\d+)x");
            this.text = PLACEHOLDER.matcher(original).replaceAll(found -> {
                if (!filler.isOurs(found)) {
                    return Matcher.quoteReplacement(found.group());
                }
                placeholders.add(((Matcher) found).toMatchResult());
                return word + (placeholders.size() - 1) + "x";
            });
            LINE_BREAK.matcher(text).results().forEach(found -> lineStarts.add(found.end()));
        }

        String fill(@Nullable Supplier<String> version) {
            StringBuilder out = new StringBuilder();
            int copied = 0;
            String earlierScalar = "";
            Tokenizer tokens = new Tokenizer(new Cursor(text));
            for (YamlToken token = tokens.take();
                    token.type() != YamlToken.TokenType.END_OF_STREAM;
                    token = tokens.take()) {
                boolean isScalar = token.type() == YamlToken.TokenType.PLAIN_SCALAR
                        || token.type() == YamlToken.TokenType.QUOTED_SCALAR;
                if (isScalar && mark.matcher(token.text()).find()) {
                    try {
                        copied = "|>".indexOf(text.charAt(start(token))) >= 0
                                ? fillBlock(token, out, copied)
                                : fillInline(token, out, copied, earlierScalar.equals("version") ? version : null);
                    } catch (OperationFailure e) {
                        throw new OperationFailure(e.getMessage() + "\n  in " + file + ":" + (token.line() + 1));
                    }
                }
                earlierScalar = isScalar ? token.text() : earlierScalar;
            }
            return out.append(restored(copied, text.length())).toString();
        }

        /** The whole scalar is written again in quotes, so that a version such as 1.10 stays text. Returns where it ends. */
        private int fillInline(YamlToken scalar, StringBuilder out, int copied, @Nullable Supplier<String> version) {
            Matcher whole = mark.matcher(scalar.text());
            String name = whole.matches() && placeholderOf(whole).group(1).isEmpty()
                    ? placeholderOf(whole).group(2)
                    : "";
            String value = version != null && name.equals(PROJECT + "version")
                    ? version.get()
                    : mark.matcher(GoString.text(scalar.text()))
                            .replaceAll(found -> Matcher.quoteReplacement(filler.valueOf(placeholderOf(found))));
            boolean isTyped = scalar.type() == YamlToken.TokenType.PLAIN_SCALAR
                    && !name.isEmpty()
                    && !name.startsWith(PROJECT)
                    && YamlScalars.isWholeNumberOrBoolean(value);
            out.append(restored(copied, start(scalar)))
                    .append(isTyped ? value : GoString.of(YamlScalars.quoted(value)));
            return end(scalar);
        }

        /** Returns where the last placeholder in the block ends. */
        private int fillBlock(YamlToken scalar, StringBuilder out, int copied) {
            int end = copied;
            for (MatchResult found : mark.matcher(scalar.text()).results().toList()) {
                String value = filler.valueOf(placeholderOf(found)).replace("\r\n", "\n");
                if (!YamlScalars.fitsInBlock(value)) {
                    throw new OperationFailure(
                            "the value of " + placeholderOf(found).group()
                                    + " starts with a space or has a control character, so it needs quotes and not a block");
                }
                int start = text.indexOf(found.group(), end);
                String line = text.substring(text.lastIndexOf('\n', start) + 1, start);
                out.append(restored(end, start))
                        .append(GoString.of(value).replace("\n", "\n" + " ".repeat(GoString.indentOf(line + "x"))));
                end = start + found.group().length();
            }
            return end;
        }

        private int start(YamlToken token) {
            return lineStarts.get(token.line()) + token.column();
        }

        /** A plain scalar has no escapes, so its text differs from what is written only in white space. */
        private int end(YamlToken scalar) {
            int end = start(scalar);
            Matcher quoted = QUOTED.matcher(text).region(end, text.length());
            if (quoted.lookingAt()) {
                return quoted.end();
            }
            for (String word : scalar.text().split("\\s+", -1)) {
                end = text.indexOf(word, end) + word.length();
            }
            return end;
        }

        private MatchResult placeholderOf(MatchResult marked) {
            return placeholders.get(Integer.parseInt(marked.group(1)));
        }

        private String restored(int from, int to) {
            return mark.matcher(text.substring(from, to))
                    .replaceAll(found ->
                            Matcher.quoteReplacement(placeholderOf(found).group()));
        }
    }
}

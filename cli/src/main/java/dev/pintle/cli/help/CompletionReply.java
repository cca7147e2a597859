package dev.pintle.cli.help;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * An answer to a shell, in the form of Helm's {@code __complete}: a line for each word, with its meaning after a tab,
 * and then a colon and the directive.
 */
record CompletionReply(Map<String, String> meanings, int directive) {
    static final int NO_SPACE = 2;
    static final int NO_FILES = 4;
    private static final int FILE_FILTERS = 8 | 16;
    static final CompletionReply FILES = new CompletionReply(Map.of(), 0);
    static final CompletionReply NOTHING = of(Map.of());

    static CompletionReply of(Map<String, String> meanings) {
        return new CompletionReply(meanings, NO_FILES);
    }

    static CompletionReply of(Collection<String> words) {
        return of(words, word -> word, word -> "");
    }

    static <T> CompletionReply of(Collection<T> things, Function<T, String> word, Function<T, String> meaning) {
        Map<String, String> meanings = new LinkedHashMap<>();
        things.forEach(thing -> meanings.putIfAbsent(word.apply(thing), meaning.apply(thing)));
        return of(meanings);
    }

    /** Reads a plugin's answer. Our scripts do not filter files, so one that asks for that gets them all. */
    static CompletionReply parse(List<String> lines) {
        boolean hasDirective = !lines.isEmpty() && lines.get(lines.size() - 1).matches(":\\d{1,2}");
        int directive =
                hasDirective ? Integer.parseInt(lines.get(lines.size() - 1).substring(1)) : 0;
        CompletionReply words = of(
                hasDirective ? lines.subList(0, lines.size() - 1) : lines,
                line -> line.replaceFirst("\t.*", ""),
                line -> line.replaceFirst("[^\t]*\t?", ""));
        return (directive & FILE_FILTERS) != 0
                ? FILES
                : new CompletionReply(words.meanings, directive & (NO_SPACE | NO_FILES));
    }

    /** The words of both replies, with the other's first. */
    CompletionReply after(CompletionReply other) {
        Map<String, String> all = new LinkedHashMap<>(other.meanings);
        all.putAll(meanings);
        return new CompletionReply(all, directive);
    }

    CompletionReply keeping(Predicate<String> test) {
        Map<String, String> kept = new LinkedHashMap<>(meanings);
        kept.keySet().removeIf(test.negate());
        return new CompletionReply(kept, directive);
    }

    /** The reply as the shell reads it, without control characters, since words and meanings may come from any index. */
    String text(boolean describes) {
        StringBuilder out = new StringBuilder();
        keeping(word -> word.matches("\\P{Cc}+"))
                .meanings
                .forEach((word, meaning) -> out.append(word)
                        .append(describes && !meaning.isEmpty() ? "\t" + meaning.replaceAll("\\p{Cc}+", " ") : "")
                        .append('\n'));
        return out + ":" + directive + "\n";
    }
}

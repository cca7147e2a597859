package dev.pintle.cli.core;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Helm's flag syntax, which scripts depend on: flags and operands in any order, {@code --flag=false}, {@code -nfoo},
 * clusters of letters, and a value that may itself start with a dash.
 */
public final class FlagParser {
    private final Map<String, Flag> bySpelling = new HashMap<>();
    private final Deque<String> words;
    private final List<Arguments.Setting> settings = new ArrayList<>();

    private FlagParser(List<String> words, List<FlagGroup> groups) {
        this.words = new ArrayDeque<>(words);
        for (FlagGroup group : groups) {
            for (Flag flag : group.flags()) {
                // A command's own flag comes first, and hides a global one of its name or letter.
                bySpelling.putIfAbsent("--" + flag.name(), flag);
                bySpelling.putIfAbsent("-" + flag.letter(), flag);
            }
        }
    }

    public static Arguments parse(List<String> words, List<FlagGroup> groups) {
        return new FlagParser(words, groups).parse();
    }

    /** Removes and returns the first word that is no flag or flag's value. A flag that is not global is presumed to take a value. */
    public static @Nullable String removeCommand(List<String> words, FlagGroup globals) {
        FlagParser parser = new FlagParser(words, List.of(globals));
        for (int i = 0; i < words.size() && !words.get(i).equals("--"); i++) {
            String word = words.get(i);
            if (!word.startsWith("-")) {
                return words.remove(i);
            }
            Flag flag = parser.bySpelling.get(word);
            boolean bare = !word.contains("=") && (word.startsWith("--") || word.length() == 2);
            i += bare && (flag == null || flag.implied() == null) ? 1 : 0;
        }
        return null;
    }

    /** The global flags before any {@code --}, among words that are a plugin's to understand. */
    public static List<Arguments.Setting> globalsAmong(List<String> words, FlagGroup globals) {
        FlagParser parser = new FlagParser(words, List.of(globals));
        for (String word = parser.words.poll(); word != null && !word.equals("--"); word = parser.words.poll()) {
            try {
                if (word.startsWith("--")) {
                    parser.longFlag(word);
                } else if (word.startsWith("-")) {
                    parser.letters(word);
                }
            } catch (CommandException pluginsOwn) {
                // Not a global flag after all, so it is the plugin's to judge.
            }
        }
        return parser.settings;
    }

    /**
     * The words without the flags that the groups lack, and without those flags' values.
     *
     * @param foreign flags that may be among the unknown ones. Any other is presumed to take the next word, unless that is a flag
     */
    public static List<String> withoutUnknown(List<String> words, List<FlagGroup> groups, List<FlagGroup> foreign) {
        Map<String, Flag> known = new FlagParser(words, groups).bySpelling;
        Map<String, Flag> others = new FlagParser(words, foreign).bySpelling;
        List<String> kept = new ArrayList<>();
        int start = 0;
        while (start < words.size() && !words.get(start).equals("--")) {
            String word = words.get(start);
            boolean isFlag = word.startsWith("-") && word.length() > 1;
            String spelling =
                    word.startsWith("--") ? word.replaceFirst("(?s)=.*", "") : isFlag ? word.substring(0, 2) : "";
            Flag flag = known.getOrDefault(spelling, others.get(spelling));
            boolean takesNext = isFlag
                    && word.equals(spelling)
                    && start + 1 < words.size()
                    && (flag == null ? !words.get(start + 1).startsWith("-") : flag.implied() == null);
            int end = start + (takesNext ? 2 : 1);
            if (!isFlag || known.containsKey(spelling)) {
                kept.addAll(words.subList(start, end));
            }
            start = end;
        }
        kept.addAll(words.subList(start, words.size()));
        return kept;
    }

    private Arguments parse() {
        List<String> operands = new ArrayList<>();
        while (!words.isEmpty()) {
            String word = words.pop();
            if (word.equals("--")) {
                operands.addAll(words);
                words.clear();
            } else if (word.startsWith("--")) {
                longFlag(word);
            } else if (word.startsWith("-") && word.length() > 1) {
                letters(word);
            } else {
                operands.add(word);
            }
        }
        return new Arguments(operands, settings);
    }

    private void longFlag(String word) {
        if (word.startsWith("---") || word.startsWith("--=")) {
            throw new CommandException("bad flag syntax: " + word);
        }
        int equals = word.indexOf('=');
        String spelling = equals < 0 ? word : word.substring(0, equals);
        Flag flag = bySpelling.get(spelling);
        if (flag == null) {
            throw new CommandException("unknown flag: " + spelling);
        }
        set(flag, equals < 0 ? detachedValue(flag, spelling) : word.substring(equals + 1));
    }

    private void letters(String word) {
        for (int i = 1; i < word.length(); i++) {
            String shown = "'" + word.charAt(i) + "' in -" + word.substring(i);
            Flag flag = bySpelling.get("-" + word.charAt(i));
            String rest = word.substring(i + 1);
            boolean hasEquals = rest.length() > 1 && rest.startsWith("=");
            if (flag == null) {
                throw new CommandException("unknown shorthand flag: " + shown);
            } else if (hasEquals || (flag.implied() == null && !rest.isEmpty())) {
                set(flag, hasEquals ? rest.substring(1) : rest);
                return;
            }
            set(flag, detachedValue(flag, shown));
        }
    }

    private String detachedValue(Flag flag, String shown) {
        String value = flag.implied() != null ? flag.implied() : words.poll();
        if (value == null) {
            throw new CommandException("flag needs an argument: " + shown);
        }
        return value;
    }

    private void set(Flag flag, String value) {
        flag.check(value);
        settings.add(new Arguments.Setting(flag, flag.type().plain(value)));
    }
}

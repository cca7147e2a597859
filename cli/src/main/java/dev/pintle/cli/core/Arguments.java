package dev.pintle.cli.core;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A parsed command line. */
public record Arguments(List<String> operands, List<Setting> settings) {
    public static final Arguments NONE = new Arguments(List.of(), List.of());

    /** One use of a flag. */
    public record Setting(Flag flag, String value) {
        public boolean isOf(Flag other) {
            return flag.name().equals(other.name());
        }

        /** The items of a comma-separated value, or else the whole value. */
        public List<String> items() {
            if (flag.type() != Flag.Type.LIST) {
                return List.of(value);
            }
            List<String> items = new ArrayList<>();
            boolean quoted = false;
            for (int start = 0, i = 0; i <= value.length() && !value.isEmpty(); i++) {
                if (i == value.length() || (value.charAt(i) == ',' && !quoted)) {
                    items.add(
                            value.startsWith("\"", start)
                                    ? value.substring(start + 1, i - 1).replace("\"\"", "\"")
                                    : value.substring(start, i));
                    start = i + 1;
                } else {
                    quoted ^= value.charAt(i) == '"';
                }
            }
            return items;
        }
    }

    public static boolean isTrue(String value) {
        return List.of("1", "t", "T", "TRUE", "true", "True").contains(value);
    }

    public boolean has(Flag flag) {
        return last(flag).isPresent();
    }

    public boolean isOn(Flag flag) {
        return isTrue(text(flag));
    }

    /** Whether a switch that is on by default was given as {@code --flag=false}. */
    public boolean isTurnedOff(Flag flag) {
        return has(flag) && !isOn(flag);
    }

    /** The flag's last value, or empty if it was not given. */
    public String text(Flag flag) {
        return last(flag).orElse("");
    }

    public int integer(Flag flag, int fallback) {
        return last(flag).map(Arguments::toInt).orElse(fallback);
    }

    /** Parses a whole number. One beyond an int is clamped, since no count or revision comes near that. */
    public static int toInt(String digits) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, Long.parseLong(digits)));
    }

    public Optional<Duration> duration(Flag flag) {
        return last(flag).map(Arguments::toDuration);
    }

    private static Duration toDuration(String text) {
        double nanos = 0;
        for (Matcher part = Pattern.compile("([\\d.]+)([^\\d.]+)").matcher(text); part.find(); ) {
            nanos += Double.parseDouble(part.group(1))
                    * switch (part.group(2)) {
                        case "h" -> 3600e9;
                        case "m" -> 60e9;
                        case "s" -> 1e9;
                        case "ms" -> 1e6;
                        case "ns" -> 1;
                        default -> 1e3;
                    };
        }
        return Duration.ofNanos((long) (text.startsWith("-") ? -nanos : nanos));
    }

    public Optional<String> last(Flag flag) {
        String value = null;
        for (Setting setting : settings) {
            if (setting.isOf(flag)) {
                value = setting.flag().type() == Flag.Type.SWITCH
                        ? String.valueOf(isTrue(setting.value()))
                        : setting.value();
            }
        }
        return Optional.ofNullable(value);
    }

    /** The values of every use of the flag, in order. */
    public List<String> all(Flag flag) {
        List<String> values = new ArrayList<>();
        for (Setting setting : settings) {
            if (setting.isOf(flag)) {
                values.addAll(setting.items());
            }
        }
        return values;
    }

    public void requireAtMostOne(Flag first, Flag second) {
        if (has(first) && has(second)) {
            throw new CommandException("if any flags in the group [" + first.name() + " " + second.name()
                    + "] are set none of the others can be");
        }
    }

    public List<String> deprecations() {
        List<String> notes = new ArrayList<>();
        for (Setting setting : settings) {
            if (!setting.flag().deprecation().isEmpty()) {
                notes.add("Flag --" + setting.flag().name() + " has been deprecated, "
                        + setting.flag().deprecation());
            }
        }
        return notes;
    }
}

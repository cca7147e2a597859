package dev.pintle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A parsed command line. */
record Arguments(List<String> operands, List<Setting> settings) {
    /** One use of a flag. */
    record Setting(Flag flag, String value) {
        boolean isOf(Flag other) {
            return flag.name().equals(other.name());
        }

        /** The items of a comma-separated value, or else the whole value. */
        List<String> items() {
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

    static boolean isTrue(String value) {
        return List.of("1", "t", "T", "TRUE", "true", "True").contains(value);
    }

    boolean has(Flag flag) {
        return last(flag).isPresent();
    }

    boolean isOn(Flag flag) {
        return isTrue(text(flag));
    }

    /** Empty if the flag was not given. */
    String text(Flag flag) {
        return last(flag).orElse("");
    }

    Optional<String> last(Flag flag) {
        String value = null;
        for (Setting setting : settings) {
            value = setting.isOf(flag) ? setting.value() : value;
        }
        return Optional.ofNullable(value);
    }

    /** The values of every use of the flag, in order. */
    List<String> all(Flag flag) {
        List<String> values = new ArrayList<>();
        for (Setting setting : settings) {
            if (setting.isOf(flag)) {
                values.addAll(setting.items());
            }
        }
        return values;
    }

    void requireAtMostOne(Flag first, Flag second) {
        if (has(first) && has(second)) {
            throw new CommandException("if any flags in the group [" + first.name() + " " + second.name()
                    + "] are set none of the others can be");
        }
    }

    List<String> deprecations() {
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

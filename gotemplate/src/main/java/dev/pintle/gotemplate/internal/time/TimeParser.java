package dev.pintle.gotemplate.internal.time;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.value.GoError;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one time by a {@link TimeLayout}. */
final class TimeParser {
    private static final int UNSET = -1;
    private static final Pattern ABBREVIATION = Pattern.compile(
            "ChST|MeST|GMT(?:[-+](?:0*(?:2[0-3]|1?\\d))(?!\\d))?|(?=.{3})[-+]0*(?:2[0-3]|1?\\d)(?!\\d)|(?:WITA|[A-Z]{3,4}T|[A-Z]{3})(?![A-Z])");

    private final String layout;
    private final String text;
    private int position;
    private int elementStart;
    private String element = "";

    private int year;
    private int month = UNSET;
    private int day = UNSET;
    private int dayOfYear = UNSET;
    private int hour;
    private int minute;
    private int second;
    private int nanos;
    private @Nullable Boolean afternoon;
    private boolean utc;
    private @Nullable Integer offset;
    private String abbreviation = "";

    TimeParser(String layout, String text) {
        this.layout = layout;
        this.text = text;
    }

    GoTime parse(Zone zone) {
        List<TimeLayout.Chunk> chunks = TimeLayout.chunks(layout);
        for (int i = 0; i < chunks.size(); i++) {
            literal(chunks.get(i).literal());
            element = chunks.get(i).element();
            elementStart = position;
            if (!element.isEmpty()) {
                element(TimeLayout.isFraction(chunks.get(i + 1).element()));
            }
        }
        if (position < text.length()) {
            throw error("extra text: " + quote(text.substring(position)));
        }
        if (afternoon != null && hour <= 12) {
            hour = hour % 12 + (afternoon ? 12 : 0);
        }
        return inZone(date().atTime(hour, minute, second, nanos), zone);
    }

    /** A run of spaces matches a run of any length. */
    private void literal(String literal) {
        element = literal;
        for (int i = 0; i < literal.length(); i++) {
            elementStart = position;
            if (literal.charAt(i) != ' ') {
                require(accept(literal.charAt(i)));
            } else if (i == 0 || literal.charAt(i - 1) != ' ') {
                require(position == text.length() || at(position) == ' ');
                while (at(position) == ' ') {
                    position++;
                }
            }
        }
    }

    private void element(boolean fractionFollows) {
        int least = element.length();
        switch (element) {
            case "2006" -> year = number(4, 4);
            case "06" -> year = (number(2, 2) + 31) % 100 + 1969;
            case "January", "Jan" -> month = name(TimeLayout.MONTHS) + 1;
            case "Monday", "Mon" -> name(TimeLayout.WEEKDAYS);
            case "1", "01" -> month = inRange(number(least, 2), 1, 12, "month");
            case "2", "02" -> day = number(least, 2);
            case "_2" -> day = spacePadded(2);
            case "002" -> dayOfYear = number(3, 3);
            case "__2" -> dayOfYear = spacePadded(3);
            case "15" -> hour = inRange(number(1, 2), 0, 23, "hour");
            case "3", "03" -> hour = inRange(number(least, 2), 0, 12, "hour");
            case "4", "04" -> minute = inRange(number(least, 2), 0, 59, "minute");
            case "5", "05" -> {
                second = inRange(number(least, 2), 0, 59, "second");
                if (!fractionFollows) {
                    optionalFraction();
                }
            }
            case "PM", "pm" -> {
                afternoon = text.startsWith(element, position);
                require(afternoon || text.startsWith(element.equals("PM") ? "AM" : "am", position));
                position += 2;
            }
            case "MST" -> abbreviation();
            default -> {
                if (!TimeLayout.isFraction(element)) {
                    offset();
                } else if (element.endsWith("9")) {
                    optionalFraction();
                } else {
                    require(accept('.') || accept(','));
                    fraction(least - 1);
                }
            }
        }
    }

    private int spacePadded(int width) {
        for (int i = 1; i < width; i++) {
            accept(' ');
        }
        return number(1, width);
    }

    private int number(int least, int most) {
        int start = position;
        while (position - start < most && Runes.isAsciiDigit(at(position))) {
            position++;
        }
        require(position - start >= least);
        return (int) Numbers.digits(text, start, position, 10);
    }

    private int name(List<String> names) {
        for (int i = 0; i < names.size(); i++) {
            int length = element.length() == 3 ? 3 : names.get(i).length();
            if (text.regionMatches(true, position, names.get(i), 0, length)) {
                position += length;
                return i;
            }
        }
        throw mismatch();
    }

    private void optionalFraction() {
        if (Runes.isAsciiDigit(at(position + 1)) && (accept('.') || accept(','))) {
            int length = 0;
            while (Runes.isAsciiDigit(at(position + length))) {
                length++;
            }
            fraction(length);
        }
    }

    private void fraction(int length) {
        int kept = Math.min(length, 9);
        require(position + length <= text.length());
        nanos = number(kept, kept) * (int) Math.pow(10, 9 - kept);
        position += length - kept;
    }

    private void abbreviation() {
        if (text.startsWith("UTC", position)) {
            utc = true;
            position += 3;
            return;
        }
        Matcher name = ABBREVIATION.matcher(text).region(position, text.length());
        require(name.lookingAt());
        abbreviation = name.group();
        position = name.end();
    }

    private void offset() {
        if (element.startsWith("Z") && accept('Z')) {
            utc = true;
            return;
        }
        int sign = at(position) == '-' ? -1 : 1;
        require(accept('-') || accept('+'));
        int seconds = inRange(number(2, 2), 0, 24, "time zone offset hour") * 3600;
        int parts = element.replace(":", "").length() / 2;
        for (int part = 1; part < parts; part++) {
            require(!element.contains(":") || accept(':'));
            seconds += inRange(number(2, 2), 0, 60, "time zone offset " + (part == 1 ? "minute" : "second"))
                    * (part == 1 ? 60 : 1);
        }
        offset = sign * inRange(seconds, 0, ZoneOffset.MAX.getTotalSeconds(), "time zone offset");
    }

    private LocalDate date() {
        if (dayOfYear == UNSET) {
            YearMonth yearMonth = YearMonth.of(year, Math.max(month, 1));
            return yearMonth.atDay(inRange(day == UNSET ? 1 : day, 1, yearMonth.lengthOfMonth(), "day"));
        }
        LocalDate date = Year.of(year).atDay(inRange(dayOfYear, 1, Year.of(year).length(), "day-of-year"));
        if (month != UNSET && month != date.getMonthValue()) {
            throw error("day-of-year does not match month");
        } else if (day != UNSET && day != date.getDayOfMonth()) {
            throw error("day-of-year does not match day");
        }
        return date;
    }

    private GoTime inZone(LocalDateTime wall, Zone zone) {
        if (utc) {
            return GoTime.ofWallTime(wall, Zone.UTC);
        } else if (offset != null) {
            ZoneOffset given = ZoneOffset.ofTotalSeconds(offset);
            Instant instant = wall.toInstant(given);
            boolean isLocal = zone.id().getRules().getOffset(instant).equals(given)
                    && (abbreviation.isEmpty() || abbreviation.equals(zone.abbreviationAt(instant)));
            return new GoTime(instant, isLocal ? zone : Zone.fixed(abbreviation, given));
        }
        GoTime local = GoTime.ofWallTime(wall, zone);
        if (abbreviation.isEmpty() || abbreviation.equals(zone.abbreviationAt(local.instant()))) {
            return local;
        }
        // Go reads the clock of an unknown zone as UTC, and then only shifts how GMT+n shows it.
        Long hours = abbreviation.startsWith("GMT") ? Numbers.parseInt(abbreviation.substring(3), 10) : null;
        int shift = hours == null ? 0 : inRange(hours.intValue(), -18, 18, "time zone offset");
        return new GoTime(wall.toInstant(ZoneOffset.UTC), Zone.fixed(abbreviation, ZoneOffset.ofHours(shift)));
    }

    private int inRange(int value, int lowest, int highest, String what) {
        if (value < lowest || value > highest) {
            throw error(what + " out of range");
        }
        return value;
    }

    private boolean accept(char expected) {
        boolean found = position < text.length() && text.charAt(position) == expected;
        position += found ? 1 : 0;
        return found;
    }

    private char at(int index) {
        return index < text.length() ? text.charAt(index) : 0;
    }

    private void require(boolean condition) {
        if (!condition) {
            throw mismatch();
        }
    }

    private GoError mismatch() {
        return new GoError("parsing time " + quote(text) + " as " + quote(layout) + ": cannot parse "
                + quote(text.substring(elementStart)) + " as " + quote(element));
    }

    private GoError error(String problem) {
        return new GoError("parsing time " + quote(text) + ": " + problem);
    }

    /** Go's time package has a quoting of its own, byte by byte. */
    static String quote(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            GoString.checkGrowthAt(i, out);
            char b = text.charAt(i);
            out.append(b < ' ' || b >= 0x80 ? "\\x" + Runes.hex(b, 2) : (b == '"' || b == '\\' ? "\\" : "") + b);
        }
        return out.append('"').toString();
    }
}

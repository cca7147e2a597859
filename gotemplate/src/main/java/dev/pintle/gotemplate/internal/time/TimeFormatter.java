package dev.pintle.gotemplate.internal.time;

import dev.pintle.gotemplate.internal.text.GoString;
import java.time.ZonedDateTime;

/** Writes a time by a {@link TimeLayout}. */
final class TimeFormatter {
    private TimeFormatter() {}

    static String format(GoTime time, String layout) {
        StringBuilder out = new StringBuilder();
        ZonedDateTime wall = time.wall();
        for (TimeLayout.Chunk chunk : TimeLayout.chunks(layout)) {
            out.append(chunk.literal()).append(element(chunk.element(), wall, time.zone()));
        }
        return out.toString();
    }

    private static String element(String element, ZonedDateTime time, Zone zone) {
        int width = element.length();
        int offset = time.getOffset().getTotalSeconds();
        return switch (element) {
            case "" -> "";
            case "2006" -> (time.getYear() < 0 ? "-" : "") + pad(Math.abs(time.getYear()), 4, "0");
            case "06" -> pad(Math.max(0, time.getYear()) % 100, 2, "0");
            case "January" -> GoTime.monthName(time.getMonthValue());
            case "Jan" -> GoTime.monthName(time.getMonthValue()).substring(0, 3);
            case "1", "01" -> pad(time.getMonthValue(), width, "0");
            case "Monday" -> GoTime.weekdayName(time.getDayOfWeek().getValue() % 7);
            case "Mon" -> GoTime.weekdayName(time.getDayOfWeek().getValue() % 7).substring(0, 3);
            case "2", "02", "_2" -> pad(time.getDayOfMonth(), width, element.equals("_2") ? " " : "0");
            case "002", "__2" -> pad(time.getDayOfYear(), width, element.equals("__2") ? " " : "0");
            case "15" -> pad(time.getHour(), 2, "0");
            case "3", "03" -> pad((time.getHour() + 11) % 12 + 1, width, "0");
            case "4", "04" -> pad(time.getMinute(), width, "0");
            case "5", "05" -> pad(time.getSecond(), width, "0");
            case "PM" -> time.getHour() < 12 ? "AM" : "PM";
            case "pm" -> time.getHour() < 12 ? "am" : "pm";
            case "MST" -> {
                String abbreviation = zone.abbreviationAt(time.toInstant());
                yield abbreviation.isEmpty() ? offset(offset, "-0700") : abbreviation;
            }
            default -> TimeLayout.isFraction(element) ? fraction(time.getNano(), element) : offset(offset, element);
        };
    }

    static String offset(int seconds, String element) {
        if (seconds == 0 && element.startsWith("Z")) {
            return "Z";
        }
        String separator = element.contains(":") ? ":" : "";
        int parts = element.replace(":", "").length() / 2;
        int size = Math.abs(seconds);
        return (seconds <= -60 ? "-" : "+")
                + pad(size / 3600, 2, "0")
                + (parts > 1 ? separator + pad(size / 60 % 60, 2, "0") : "")
                + (parts > 2 ? separator + pad(size % 60, 2, "0") : "");
    }

    private static String fraction(int nanos, String element) {
        String digits = pad(nanos, 9, "0").substring(0, Math.min(9, element.length() - 1));
        String kept = element.endsWith("9") ? GoString.trimEnd(digits, digit -> digit == '0') : digits;
        return kept.isEmpty() ? "" : element.charAt(0) + kept;
    }

    private static String pad(int value, int width, String filler) {
        String digits = Integer.toString(value);
        return filler.repeat(Math.max(0, width - digits.length())) + digits;
    }
}

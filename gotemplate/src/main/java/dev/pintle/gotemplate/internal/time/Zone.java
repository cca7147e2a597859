package dev.pintle.gotemplate.internal.time;

import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Kind;
import dev.pintle.gotemplate.internal.value.Struct;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRulesProvider;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Go's {@code time.Location}.
 *
 * @param name what its {@code String} method gives
 * @param fixedAbbreviation for a zone made from a parsed offset or name; otherwise the rules decide
 */
public record Zone(String name, ZoneId id, @Nullable String fixedAbbreviation) implements Struct {
    public static final GoType TYPE = GoType.of("*time.Location", Kind.PTR);
    public static final Zone UTC = new Zone("UTC", ZoneOffset.UTC, "UTC");

    /**
     * The abbreviations that the tz database uses today, each with its offset in minutes. Java also has names of its
     * own, such as BRT, where the database and Go print a number.
     */
    private static final Set<String> ABBREVIATIONS = Set.of(
            "SST-660",
            "HST-600",
            "HDT-540",
            "AKST-540",
            "AKDT-480",
            "PST-480",
            "PDT-420",
            "MST-420",
            "MDT-360",
            "CST-360",
            "CDT-300",
            "EST-300",
            "EDT-240",
            "CST-300",
            "CDT-240",
            "AST-240",
            "ADT-180",
            "NST-210",
            "NDT-150",
            "GMT0",
            "UTC0",
            "WET0",
            "WEST60",
            "BST60",
            "IST60",
            "CET60",
            "CEST120",
            "MET60",
            "MEST120",
            "WAT60",
            "CAT120",
            "SAST120",
            "EET120",
            "EEST180",
            "IST120",
            "IDT180",
            "EAT180",
            "MSK180",
            "PKT300",
            "IST330",
            "WIB420",
            "WITA480",
            "CST480",
            "HKT480",
            "PST480",
            "AWST480",
            "JST540",
            "KST540",
            "WIT540",
            "ACST570",
            "ACDT630",
            "AEST600",
            "AEDT660",
            "ChST600",
            "NZST720",
            "NZDT780");

    /** Zones to which Java lends a neighbour's abbreviation. */
    private static final Set<String> NUMERIC = Set.of(
            "Europe/Istanbul",
            "Europe/Minsk",
            "Africa/Casablanca",
            "Africa/El_Aaiun",
            "Asia/Colombo",
            "Pacific/Pitcairn",
            "Antarctica/Casey",
            "Antarctica/Troll");

    public static Zone local(Clock clock) {
        return new Zone("Local", clock.getZone(), null);
    }

    /** Go's {@code LoadLocation}, with UTC for a name that is not in the tz database. */
    public static Zone named(String name, Clock clock) {
        if (name.equals("Local")) {
            return local(clock);
        }
        // Java knows these three only as aliases.
        String id = name.equals("EST")
                ? "America/Panama"
                : name.equals("MST") ? "America/Phoenix" : name.equals("HST") ? "Pacific/Honolulu" : name;
        return ZoneRulesProvider.getAvailableZoneIds().contains(id) ? new Zone(name, ZoneId.of(id), null) : UTC;
    }

    public static Zone fixed(String abbreviation, ZoneOffset offset) {
        return new Zone(abbreviation, offset, abbreviation);
    }

    /** Empty for an offset that was parsed without a name. */
    String abbreviationAt(Instant instant) {
        if (fixedAbbreviation != null) {
            return fixedAbbreviation;
        } else if (id.equals(ZoneOffset.UTC)) {
            return "UTC";
        }
        int minutes = id.getRules().getOffset(instant).getTotalSeconds() / 60;
        if (NUMERIC.contains(id.getId())) {
            return numeric(minutes);
        }
        String javaName = TimeZone.getTimeZone(id)
                .getDisplayName(id.getRules().isDaylightSavings(instant), TimeZone.SHORT, Locale.US);
        return ABBREVIATIONS.contains(javaName + minutes) ? javaName : numeric(minutes);
    }

    private static String numeric(int minutes) {
        return TimeFormatter.offset(minutes * 60, minutes % 60 == 0 ? "-07" : "-0700");
    }

    @Override
    public GoType type() {
        return TYPE;
    }

    @Override
    public List<Field> fields() {
        return List.of(new Field("name", name));
    }

    @Override
    public String string() {
        return name;
    }
}

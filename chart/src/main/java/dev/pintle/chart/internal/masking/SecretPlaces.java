package dev.pintle.chart.internal.masking;

import dev.pintle.gotemplate.internal.text.CheckedText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds what stands in a text where a password does: in a URL, or after a name such as {@code password:}. */
final class SecretPlaces {
    /** A name and its value, as in a config file or after a flag. */
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?<![\\w.-])([\\w.-]{2,80}+)[\"']?[ \\t]{0,20}+[=:][ \\t]{0,20}+"
                    + "(?:\"([^\"\\r\\n]++)\"|'([^'\\r\\n]++)'|(?=([^\\s\"'{\\[|>*&][^\\s,;&\"']{0,500}+)))");

    private static final Pattern URL_PASSWORD = Pattern.compile("://[^/@\\s:]{0,200}+:([^/@\\s]{1,500}+)@");

    /** A switch, a path, a call, or something that is filled in later. */
    private static final Pattern NO_SECRET =
            Pattern.compile("(?s)true|false|null|[/$%<(`].*|\\{\\{.*|[A-Za-z_.]++\\(.*");

    record Place(int start, int end) {}

    private SecretPlaces() {}

    static List<Place> in(String text) {
        List<Place> places = new ArrayList<>();
        URL_PASSWORD
                .matcher(CheckedText.of(text))
                .results()
                .forEach(url -> places.add(new Place(url.start(1), url.end(1))));
        ASSIGNMENT
                .matcher(CheckedText.of(text))
                .results()
                .filter(match -> SecretNames.isSecret(match.group(1)))
                .forEach(match -> {
                    int value = match.group(2) != null ? 2 : match.group(3) != null ? 3 : 4;
                    places.add(new Place(match.start(value), match.end(value)));
                });
        places.removeIf(place ->
                NO_SECRET.matcher(text.substring(place.start(), place.end())).matches());
        return places;
    }
}

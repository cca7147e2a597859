package dev.pintle.cli.options;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.Values;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The flags that give values. As in Helm, they apply kind by kind, whatever their order on the command line. */
public final class ValuesFlags {
    private static final Flag FILES = Flag.of(
                    "values",
                    Flag.Type.LIST,
                    "A YAML or SOPS file or URL of values, or - for standard input; later files win")
            .withLetter("f");
    private static final Flag JSON = Flag.text("set-json", "Set values to JSON: key=json,... or one object");
    private static final Flag SET = Flag.text("set", "Set values: a.b=1,list={x,y}");
    private static final Flag TAGS = Flag.of("tags", Flag.Type.LIST, "Turn tagged subcharts on or off: a,b=false");
    private static final Flag STRINGS = Flag.text("set-string", "Set values that are always text");
    private static final Flag FROM_FILES = Flag.text("set-file", "Set values to the contents of files: key=path,...");
    private static final Flag LITERAL = Flag.text("set-literal", "Set one value, keeping its commas and backslashes");

    public static final FlagGroup ALL =
            new FlagGroup("Values, with later kinds winning", FILES, JSON, SET, TAGS, STRINGS, FROM_FILES, LITERAL);

    static final Flag STRICT = Flag.toggle(
            "strict-values", "Fail on unused and duplicate keys, and on scalars that reach the output changed");

    /** The same flags and {@code --strict-values}, for the commands that render. */
    public static final FlagGroup CHECKED =
            new FlagGroup(ALL.heading(), FILES, JSON, SET, TAGS, STRINGS, FROM_FILES, LITERAL, STRICT);

    /** The scheme of the helm-secrets plugin. */
    private static final String SECRETS = "secrets://";

    private static final int MAX_SET_FILE_BYTES = 64 << 20;

    private ValuesFlags() {}

    public static Values read(Services services) {
        Arguments arguments = services.arguments();
        Values.Builder values = Values.builder(
                services.invocation().environment(), services.invocation().workingFolder());
        for (String name : arguments.all(FILES)) {
            if (isUnservedSecretsUrl(name, services)) {
                addSecrets(values, name.substring(SECRETS.length()), services);
            } else {
                addFile(values, name, false, services);
            }
        }
        arguments.all(JSON).forEach(values::setJson);
        for (Arguments.Setting setting : arguments.settings()) {
            if (setting.isOf(SET)) {
                values.set(setting.value());
            } else if (setting.isOf(TAGS)) {
                setting.items().forEach(tag -> values.set(tagAssignment(tag)));
            }
        }
        arguments.all(STRINGS).forEach(values::setString);
        arguments.all(FROM_FILES).forEach(assignments -> values.setFile(assignments, name -> content(name, services)));
        arguments.all(LITERAL).forEach(values::setLiteral);
        return values.build();
    }

    private static boolean isUnservedSecretsUrl(String name, Services services) {
        return name.startsWith(SECRETS) && !services.canDownload(name);
    }

    /** Reads {@code [sops!][?]FILE}, where the question mark allows the file to be missing. */
    private static void addSecrets(Values.Builder values, String address, Services services) {
        if (address.startsWith("vals!")) {
            throw new CommandException(SECRETS + "vals! needs the helm-secrets plugin; only SOPS is built in");
        }
        String name = address.replaceFirst("^sops!", "");
        String file = name.replaceFirst("^\\?", "");
        boolean mayBeMissing = name.startsWith("?") && !file.contains("://") && !file.equals("-");
        if (!mayBeMissing || !Files.notExists(services.invocation().path(file))) {
            addFile(values, file, true, services);
        }
    }

    private static void addFile(Values.Builder values, String name, boolean alwaysDecrypts, Services services) {
        try (InputStream file = open(name, services)) {
            // A URL's login and query may be secrets, and errors show the name.
            String shown = name.contains("://") ? name.replaceAll("(?<=://)[^/]*@|\\?.*", "") : name;
            InputStream content = file == null ? services.invocation().in() : file;
            if (alwaysDecrypts) {
                values.decryptedYaml(shown, content);
            } else {
                values.yaml(shown, content);
            }
        } catch (IOException e) {
            throw CommandException.ofFile("open", name, e);
        }
    }

    private static String tagAssignment(String tag) {
        Matcher parts = Pattern.compile("([^=]+)(?:=(?i)(true|false))?").matcher(tag.strip());
        if (!parts.matches()) {
            throw new CommandException(
                    "invalid argument \"" + tag + "\" for \"--tags\" flag: it must be NAME, NAME=true or NAME=false");
        }
        return "tags." + parts.group(1).replaceAll("[.,\\[\\\\]", "\\\\$0") + "="
                + requireNonNullElse(parts.group(2), "true");
    }

    /** Opens a URL or a file. It returns null for standard input, which must stay open. */
    private static @Nullable InputStream open(String name, Services services) throws IOException {
        if (name.contains("://") && services.canDownload(name)) {
            return new ByteArrayInputStream(services.repositories().read(name));
        } else if (name.startsWith(SECRETS) || name.matches("secrets\\+[a-z-]+://.*")) {
            throw new CommandException(name.substring(0, name.indexOf("://") + 3)
                    + " needs the helm-secrets plugin here; only -f secrets://FILE is built in");
        }
        return name.strip().equals("-")
                ? null
                : Files.newInputStream(services.invocation().path(name));
    }

    private static byte[] content(String name, Services services) {
        try (InputStream file = open(name, services)) {
            byte[] bytes = (file == null ? services.invocation().in() : file).readNBytes(MAX_SET_FILE_BYTES + 1);
            if (bytes.length > MAX_SET_FILE_BYTES) {
                throw new CommandException(
                        name + " is larger than the limit of " + (MAX_SET_FILE_BYTES >> 20) + " MiB");
            }
            return bytes;
        } catch (IOException e) {
            throw CommandException.ofFile("open", name, e);
        }
    }
}

package dev.pintle.cli.command.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Invocation;
import dev.pintle.gotemplate.GoTemplate;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The {@code template} output: the fields of the {@code json} output, printed by the user's Go template. */
record TemplateOutput(GoTemplate template, Clock clock) {
    private static final int MAX_BYTES = 1 << 20;

    static TemplateOutput read(String file, Invocation invocation) {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(invocation.path(file))) {
            bytes = in.readNBytes(MAX_BYTES + 1);
        } catch (IOException e) {
            throw CommandException.ofFile(DiffVariables.TEMPLATE + ": open", file, e);
        }
        String text = new String(bytes, UTF_8);
        if (bytes.length > MAX_BYTES) {
            throw new CommandException(DiffVariables.TEMPLATE + ": " + file + " is larger than 1 MiB");
        } else if (text.indexOf(0) >= 0) {
            throw new CommandException(
                    DiffVariables.TEMPLATE + ": " + file + " must be saved as UTF-8, and seems to be UTF-16");
        }
        String clean = text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n");
        return new TemplateOutput(explained(() -> GoTemplate.parse(file, clean)), invocation.clock());
    }

    String of(List<DiffEntry> entries) {
        List<Map<String, Object>> items =
                entries.stream().map(TemplateOutput::item).toList();
        return explained(() -> template.renderList(items, clock)) + "\n";
    }

    /** The names are those of Go's fields, such as {@code Kind} and {@code API}. */
    private static Map<String, Object> item(DiffEntry entry) {
        Map<String, Object> item = new HashMap<>();
        JsonOutput.summary(entry)
                .forEach((name, value) -> item.put(
                        name.equals("api") ? "API" : Character.toUpperCase(name.charAt(0)) + name.substring(1), value));
        return item;
    }

    private static <T> T explained(Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException e) {
            throw new CommandException(DiffVariables.TEMPLATE + ": " + e.getMessage(), e);
        }
    }
}

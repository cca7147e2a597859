package dev.pintle.cli.options;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.output.Formats;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The three ways to name a new release: an operand, a template, or a generated name. */
public final class ReleaseNameFlags {
    public static final Flag TEMPLATE = Flag.text("name-template", "A Go template that gives the release its name");
    public static final Flag GENERATE = Flag.toggle("generate-name", "Go without NAME, and have one made up")
            .withLetter("g");

    private ReleaseNameFlags() {}

    /** The name from the operand or the template, or empty if there is neither. */
    public static Optional<String> chosen(Arguments arguments, Invocation invocation) {
        List<String> operands = arguments.operands();
        String template = arguments.text(TEMPLATE);
        if (operands.size() > 2) {
            throw new CommandException("expected at most two arguments, unexpected arguments: "
                    + String.join(", ", operands.subList(2, operands.size())));
        } else if (operands.size() == 1) {
            return template.isEmpty()
                    ? Optional.empty()
                    : Optional.of(Formats.template("name-template", template, Map.of(), invocation.clock()));
        } else if (arguments.isOn(GENERATE) || !template.isEmpty()) {
            throw new CommandException("cannot set --" + (arguments.isOn(GENERATE) ? GENERATE : TEMPLATE).name()
                    + " and also specify a name");
        }
        return Optional.of(operands.get(0));
    }

    /** The name for {@code --generate-name}: the chart's file name up to its first dot, and the time. */
    public static String generated(Arguments arguments, Invocation invocation) {
        if (!arguments.isOn(GENERATE)) {
            throw new CommandException("must either provide a name or specify --generate-name");
        }
        String base = String.valueOf(Path.of(arguments.operands().get(0)).getFileName());
        return (base.equals(".") || base.isEmpty() ? "chart" : base.replaceFirst("\\..*", "")) + "-"
                + invocation.clock().instant().getEpochSecond();
    }
}

package dev.pintle.cli.command.chart;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.InstallFlags;
import dev.pintle.cli.options.PostRendererFlags;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.ValuesFlags;
import dev.pintle.cli.output.TerminalText;
import dev.pintle.testing.FindingFormat;
import dev.pintle.testing.Validation;
import dev.pintle.testing.Validator;
import dev.pintle.testing.Violation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** {@code pintle validate}. */
public final class ValidateCommand implements Command {
    private static final Flag CRDS =
            Flag.text("crds", "A file or folder of CRDs to check custom resources against; repeat for more");
    private static final Flag CI_VALUES = Flag.toggle("ci-values", "Run once with each ci/*-values.yaml of the chart");
    private static final Flag KUBE_VERSION = Flag.text(
            "kube-version", "The Kubernetes version that templates see, and that decides which APIs are gone");
    private static final Flag API_VERSIONS = Flag.of(
                    "api-versions", Flag.Type.LIST, "More API versions for templates to see")
            .withLetter("a");
    private static final Flag IS_UPGRADE =
            Flag.toggle("is-upgrade", "Set .Release.IsUpgrade in place of .Release.IsInstall");

    @Override
    public Usage usage() {
        return new Usage(
                "[NAME] CHART",
                new OperandCount(1, 2),
                "pintle validate ./shop -f production.yaml --crds crds/",
                new FlagGroup("Checks", CRDS, CI_VALUES, FindingFlags.OUTPUT),
                ValuesFlags.CHECKED,
                new FlagGroup(
                        "Rendering",
                        KUBE_VERSION,
                        API_VERSIONS,
                        IS_UPGRADE,
                        InstallFlags.SKIP_SCHEMA,
                        InstallFlags.ENABLE_DNS),
                ChartSource.FINDING_TO_RENDER,
                AccessFlags.ANY,
                ProvenanceFlags.VERIFYING,
                CosignFlags.TRUST,
                PostRendererFlags.ALL);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Validator validator = validator(arguments, invocation, services);
        ChartSource source = ChartSource.locate(services);
        Validation validation = source.download() == null
                ? validator.validate(source.load(), source.path())
                : validator.validate(source.load());
        Optional<FindingFormat> format = FindingFlags.format(arguments);
        if (format.isPresent()) {
            invocation.print(format.get().write(validation));
        } else {
            printText(validation, invocation);
        }
        invocation.out().flush();
        if (!validation.passed()) {
            throw new CommandException(validation.summary());
        } else if (format.isEmpty()) {
            invocation.print(validation.summary() + "\n");
        }
    }

    private static Validator validator(Arguments arguments, Invocation invocation, Services services) {
        Validator.Builder validator = Validator.builder();
        if (arguments.operands().size() == 2) {
            validator.releaseName(arguments.operands().get(0));
        }
        if (!arguments.text(KUBE_VERSION).isEmpty()) {
            validator.kubeVersion(arguments.text(KUBE_VERSION));
        }
        for (String path : arguments.all(CRDS)) {
            if (path.isEmpty()) {
                throw new CommandException("--crds needs a file or a folder");
            }
            validator.crds(Path.of(path));
        }
        return validator
                .rendering(InstallFlags.renderOptions(services))
                .rendering(
                        request -> request.upgrade(arguments.isOn(IS_UPGRADE)).clock(invocation.clock()))
                .namespace(services.namespace())
                .apiVersions(arguments.all(API_VERSIONS))
                .values(ValuesFlags.read(services))
                .ciValues(arguments.isOn(CI_VALUES))
                .environment(invocation.environment())
                .workingFolder(invocation.workingFolder())
                .build();
    }

    private static void printText(Validation validation, Invocation invocation) throws IOException {
        validation.warnings().forEach(warning -> invocation.tell("Warning: " + warning));
        for (Violation violation : validation.violations()) {
            for (String line : violation.toString().lines().toList()) {
                invocation.print(TerminalText.harmless(line) + "\n");
            }
        }
        if (!validation.uncheckedKinds().isEmpty()) {
            invocation.print("These kinds have no schema, so only their metadata was checked. --crds can add one:\n");
            for (Validation.UncheckedKind kind : validation.uncheckedKinds()) {
                invocation.print("  " + kind + "\n");
            }
        }
    }
}

package dev.pintle.cli.command.release;

import dev.pintle.chart.PintleException;
import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.ChangeFlags;
import dev.pintle.cli.options.InstallFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.FailureHints;
import dev.pintle.cli.output.Formats;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.release.ReleasePlan;
import dev.pintle.release.Releases;
import dev.pintle.release.Upgrade;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** {@code pintle plan}. It takes all flags of {@code upgrade}, so that one command line serves both. */
public final class PlanCommand implements Command {
    private static final int EXIT_ON_CHANGES = 2;
    private static final Flag OUTPUT = OutputFormat.FLAG.oneOf("table", "json", "yaml", "markdown");
    private static final Flag EXIT_CODE = Flag.toggle("detailed-exitcode", "Exit with 2 if any object would change");

    private static final Flag SHOW_SECRETS = Flag.toggle("show-secrets", "Show the values of all fields whole");

    @Override
    public Usage usage() {
        return new Usage(
                "RELEASE CHART",
                OperandCount.exactly(2),
                "pintle plan shop ./shop -f production.yaml -o markdown",
                UpgradeFlags.groups(new FlagGroup(
                        "Output",
                        OUTPUT,
                        EXIT_CODE,
                        InstallFlags.HIDE_NOTES.withHelp("A plan never has the notes"),
                        SHOW_SECRETS,
                        InstallFlags.HIDE_SECRET.withHelp("Mask secrets, as a plan does by default"))));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        if (!arguments.last(ChangeFlags.DRY_RUN).orElse("server").matches("server|none|false")) {
            throw new CommandException("a plan always asks the server. To render without a cluster, use template");
        }
        arguments.requireAtMostOne(SHOW_SECRETS, InstallFlags.HIDE_SECRET);
        Upgrade request = UpgradeFlags.configure(
                        InstallFlags.request(
                                services,
                                chart -> Upgrade.of(arguments.operands().get(0), chart)),
                        services.settings())
                .installIfAbsent(true);
        FailureHints hints = FailureHints.ofChange();
        ReleasePlan plan;
        try {
            Releases releases = services.releases(hints);
            plan = arguments.isOn(SHOW_SECRETS) ? releases.planShowingSecrets(request) : releases.plan(request);
        } catch (PintleException e) {
            throw hints.addTo(e);
        }
        invocation.print(
                switch (arguments.text(OUTPUT)) {
                    case "json" -> Formats.json(PlanData.of(plan)) + "\n";
                    case "yaml" -> Formats.yaml(PlanData.of(plan));
                    case "markdown" -> new PlanText(plan).markdown();
                    default -> new PlanText(plan).table(services.settings().colours());
                });
        invocation.out().flush();
        if (plan.isRejected()) {
            throw new CommandException(rejection(plan));
        } else if (plan.changesObjects() && arguments.isOn(EXIT_CODE)) {
            throw new CommandException("the plan has changes, and --detailed-exitcode is set", EXIT_ON_CHANGES);
        }
    }

    private static String rejection(ReleasePlan plan) {
        List<ReleasePlan.Reject> rejected = plan.steps(ReleasePlan.Reject.class);
        boolean hasPreHooks = plan.steps(ReleasePlan.RunHook.class).stream()
                .anyMatch(hook -> hook.event().toString().startsWith("pre-"));
        return "the server would reject " + (rejected.size() == 1 ? "1 object" : rejected.size() + " objects")
                + (hasPreHooks ? ", unless a hook cures that first" : "")
                + rejected.stream()
                        .flatMap(reject -> reject.remedies().stream())
                        .distinct()
                        .map(remedy -> "\nhint: " + FailureHints.hintFor(remedy, "run it again with "))
                        .collect(Collectors.joining());
    }
}

package dev.pintle.cli.command.repository;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.RepositoryService;
import dev.pintle.cli.options.Settings;
import dev.pintle.repository.OciChart;
import dev.pintle.repository.Repositories;
import dev.pintle.sigstore.Signer;
import java.util.List;

/** {@code pintle sign}. */
public final class SignCommand implements Command {
    @Override
    public String operands() {
        return "oci://REFERENCE";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return OperandCount.exactly(1);
    }

    @Override
    public String example() {
        return "pintle sign oci://registry.example.com/charts/shop:1.4.2 --cosign-key cosign.key";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(new FlagGroup("Flags", CosignReport.VERSION), CosignFlags.SIGNING, AccessFlags.REGISTRY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) {
        Settings settings = new Settings(arguments, invocation);
        Signer signer = CosignFlags.signer(settings);
        try (Repositories repositories = RepositoryService.open(settings)) {
            OciChart chart = repositories.resolve(CosignReport.operand(arguments));
            signer.sign(chart);
            invocation.tell(CosignReport.heading("Signed", chart));
        }
    }
}

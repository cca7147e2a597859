package dev.pintle.cli;

import dev.pintle.repository.OciChart;
import dev.pintle.repository.Repositories;
import dev.pintle.sigstore.Signer;
import java.util.List;

/** {@code pintle sign}. */
final class SignCommand implements Command {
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

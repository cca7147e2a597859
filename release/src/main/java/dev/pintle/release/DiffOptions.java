package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.release.internal.diff.Comparison;
import dev.pintle.release.internal.plan.ChartOptions;
import java.util.Collection;
import java.util.Set;
import java.util.function.Consumer;

/** What {@link Diffs} compares, and how. Immutable: each method returns a changed copy. */
public final class DiffOptions {
    private boolean includesHooks = true;
    private boolean includesTests;
    private boolean includesCrds;
    private boolean showsSecrets;
    private boolean normalises;
    private boolean stripsCarriageReturns;
    boolean comparesLiveObjects;
    boolean validates = true;
    private String kubeVersion = "";
    private Set<String> apiVersions = Set.of();

    private DiffOptions() {}

    /** Hooks are compared, tests are not, and the data of Secrets is masked. */
    public static DiffOptions standard() {
        return new DiffOptions();
    }

    /** Whether hooks are compared. Without them, tests are not either. */
    public DiffOptions hooks(boolean include) {
        return with(copy -> copy.includesHooks = include);
    }

    /** Whether hooks that are only tests are compared too. By default they are not. */
    public DiffOptions tests(boolean include) {
        return with(copy -> copy.includesTests = include);
    }

    /** Whether the files in {@code crds/} are compared too. An upgrade is then shown as with {@link Upgrade#upgradeCrds}. */
    public DiffOptions crds(boolean include) {
        return with(copy -> copy.includesCrds = include);
    }

    /** Whether the lines hold the values of Secrets, and not only their sizes. */
    public DiffOptions showSecrets(boolean show) {
        return with(copy -> copy.showsSecrets = show);
    }

    /** Whether both sides are written anew first, so that comments, quotes and the order of keys do not count. */
    public DiffOptions normalize(boolean normalise) {
        return with(copy -> copy.normalises = normalise);
    }

    public DiffOptions stripCarriageReturns(boolean strip) {
        return with(copy -> copy.stripsCarriageReturns = strip);
    }

    /**
     * For an upgrade or a rollback, whether the live objects are compared with what dry runs on the server make of them. By
     * default the manifests are compared.
     */
    public DiffOptions liveObjects(boolean compare) {
        return with(copy -> copy.comparesLiveObjects = compare);
    }

    /** For an upgrade, whether the cluster must know each kind and have no foreign object in the way, as by default. */
    public DiffOptions validate(boolean validate) {
        return with(copy -> copy.validates = validate);
    }

    /** For an upgrade, the Kubernetes version that templates see. Empty for the cluster's. */
    public DiffOptions kubeVersion(String version) {
        return with(copy -> copy.kubeVersion = requireNonNull(version));
    }

    /** For an upgrade, the API versions that templates see besides the cluster's. */
    public DiffOptions apiVersions(Collection<String> more) {
        return with(copy -> copy.apiVersions = Set.copyOf(more));
    }

    Comparison comparison() {
        return new Comparison(
                includesHooks, includesTests, includesCrds, showsSecrets, normalises, stripsCarriageReturns);
    }

    ChartOptions.Assumptions assumptions() {
        return new ChartOptions.Assumptions(!validates, kubeVersion, apiVersions);
    }

    private DiffOptions with(Consumer<DiffOptions> edit) {
        DiffOptions copy = new DiffOptions();
        copy.includesHooks = includesHooks;
        copy.includesTests = includesTests;
        copy.includesCrds = includesCrds;
        copy.showsSecrets = showsSecrets;
        copy.normalises = normalises;
        copy.stripsCarriageReturns = stripsCarriageReturns;
        copy.comparesLiveObjects = comparesLiveObjects;
        copy.validates = validates;
        copy.kubeVersion = kubeVersion;
        copy.apiVersions = apiVersions;
        edit.accept(copy);
        return copy;
    }
}

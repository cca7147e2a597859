package dev.pintle.gradle;

import java.util.stream.Stream;
import org.gradle.api.Project;
import org.gradle.api.file.Directory;
import org.gradle.api.provider.ProviderFactory;

/** Where a setting comes from if nobody sets it: a task's from the extension, and the extension's from Gradle's properties. */
final class Conventions {
    private Conventions() {}

    static void setDefaults(HelmExtension helm, Project project) {
        ProviderFactory providers = project.getProviders();
        Directory folder = project.getLayout().getProjectDirectory();
        helm.getChartDirectory().convention(folder.dir("src/main/helm"));
        helm.getChartVersion().convention(providers.gradleProperty("pintle.chartVersion"));
        helm.getRegistry().convention(providers.gradleProperty("pintle.registry"));
        helm.getSnapshotRegistry().convention(providers.gradleProperty("pintle.snapshotRegistry"));
        helm.getPlainHttp()
                .convention(providers
                        .gradleProperty("pintle.plainHttp")
                        .map(Conventions::isOn)
                        .orElse(false));
        helm.getReleaseName().convention(providers.gradleProperty("pintle.releaseName"));
        helm.getNamespace()
                .convention(providers
                        .gradleProperty("pintle.namespace")
                        .orElse(providers.environmentVariable("HELM_NAMESPACE").filter(name -> !name.isEmpty())));
        helm.getKubeconfig().convention(folder.file(providers.gradleProperty("pintle.kubeconfig")));
        helm.getKubeContext().convention(providers.gradleProperty("pintle.kubeContext"));
        Stream.of(
                        helm.getBuildDependencies(),
                        helm.getKeepChartVersion(),
                        helm.getStrictValues(),
                        helm.getKeyless(),
                        helm.getFromRegistry(),
                        helm.getCreateNamespace(),
                        helm.getDeleteData(),
                        helm.getSkipPreflight(),
                        helm.getRecreateImmutable())
                .forEach(flag -> flag.convention(false));
    }

    /** {@code -PNAME} alone gives an empty text. */
    private static boolean isOn(String text) {
        return text.isEmpty() || Boolean.parseBoolean(text);
    }

    /** Lists and maps start with the extension's entries, so that a task can add its own. */
    static void inherit(HelmTask task, HelmExtension helm) {
        inheritChart(task, helm);
        if (task instanceof ReleaseSettings own) {
            inheritRelease(own, helm);
        }
        if (task instanceof ClusterSettings own) {
            inheritCluster(own, helm);
        }
        if (task instanceof ValuesSettings own) {
            inheritValues(own, helm);
        }
        if (task instanceof CapabilitySettings own) {
            inheritCapability(own, helm);
        }
        if (task instanceof RegistrySettings own) {
            inheritRegistry(own, helm);
        }
        if (task instanceof TrustSettings own) {
            inheritTrust(own, helm);
        }
        if (task instanceof PgpSettings own) {
            inheritPgp(own, helm);
        }
        if (task instanceof CosignSettings own) {
            inheritCosign(own, helm);
        }
        if (task instanceof RolloutSettings own) {
            inheritRollout(own, helm);
        }
    }

    private static void inheritChart(ChartSettings task, ChartSettings helm) {
        task.getChartDirectory().convention(helm.getChartDirectory());
        task.getChartValues().putAll(helm.getChartValues());
        task.getPlaceholders().putAll(helm.getPlaceholders());
        task.getChartVersion().convention(helm.getChartVersion());
        task.getKeepChartVersion().convention(helm.getKeepChartVersion());
        task.getAppVersion().convention(helm.getAppVersion());
        task.getOutputTimestamp().convention(helm.getOutputTimestamp());
    }

    private static void inheritRelease(ReleaseSettings task, ReleaseSettings helm) {
        task.getReleaseName().convention(helm.getReleaseName());
        task.getNamespace().convention(helm.getNamespace());
    }

    private static void inheritCluster(ClusterSettings task, ClusterSettings helm) {
        task.getKubeconfig().convention(helm.getKubeconfig());
        task.getKubeContext().convention(helm.getKubeContext());
    }

    private static void inheritValues(ValuesSettings task, ValuesSettings helm) {
        task.getValuesFiles().from(helm.getValuesFiles());
        task.getSetValues().addAll(helm.getSetValues());
        task.getStrictValues().convention(helm.getStrictValues());
        task.getSilence().addAll(helm.getSilence());
    }

    private static void inheritCapability(CapabilitySettings task, CapabilitySettings helm) {
        task.getKubeVersion().convention(helm.getKubeVersion());
    }

    private static void inheritRegistry(RegistrySettings task, RegistrySettings helm) {
        task.getRegistry().convention(helm.getRegistry());
        task.getRegistryType().convention(helm.getRegistryType());
        task.getServerId().convention(helm.getServerId());
        task.getSnapshotRegistry().convention(helm.getSnapshotRegistry());
        task.getSnapshotRegistryType().convention(helm.getSnapshotRegistryType());
        task.getSnapshotServerId().convention(helm.getSnapshotServerId());
        task.getHostServerIds().putAll(helm.getHostServerIds());
        task.getPlainHttp().convention(helm.getPlainHttp());
        task.getCaFile().convention(helm.getCaFile());
        task.getTrustedRoot().convention(helm.getTrustedRoot());
    }

    private static void inheritTrust(TrustSettings task, TrustSettings helm) {
        task.getPgpKeyring().convention(helm.getPgpKeyring());
        task.getCosignPublicKey().convention(helm.getCosignPublicKey());
        task.getCertificateIdentity().convention(helm.getCertificateIdentity());
        task.getCertificateIdentityRegexp().convention(helm.getCertificateIdentityRegexp());
        task.getCertificateOidcIssuer().convention(helm.getCertificateOidcIssuer());
    }

    private static void inheritPgp(PgpSettings task, PgpSettings helm) {
        task.getPgpKey().convention(helm.getPgpKey());
        task.getPgpSecretKeyring().convention(helm.getPgpSecretKeyring());
        task.getPgpServerId().convention(helm.getPgpServerId());
    }

    private static void inheritCosign(CosignSettings task, CosignSettings helm) {
        task.getCosignKey().convention(helm.getCosignKey());
        task.getCosignServerId().convention(helm.getCosignServerId());
        task.getKeyless().convention(helm.getKeyless());
        task.getFulcioUrl().convention(helm.getFulcioUrl());
        task.getRekorUrl().convention(helm.getRekorUrl());
    }

    private static void inheritRollout(RolloutSettings task, RolloutSettings helm) {
        task.getFromRegistry().convention(helm.getFromRegistry());
        task.getCreateNamespace().convention(helm.getCreateNamespace());
        task.getDeleteData().convention(helm.getDeleteData());
        task.getSkipPreflight().convention(helm.getSkipPreflight());
        task.getRecreateImmutable().convention(helm.getRecreateImmutable());
    }
}

package dev.pintle.benchmarks;

import com.marcnuri.helm.Helm;
import com.marcnuri.helm.TemplateCommand;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One case through helm-java, which calls Go's Helm as a native library. It loads the chart on each call. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class HelmJavaBenchmark {
    @Param("")
    public String subject;

    @Benchmark
    public String template() {
        return render(Case.decode(subject));
    }

    static boolean renders(Case subject) {
        try {
            return !render(subject).isBlank();
        } catch (IllegalStateException refused) {
            return false;
        }
    }

    private static String render(Case subject) {
        TemplateCommand command = new Helm(subject.chart())
                .template()
                .withName(Case.RELEASE)
                .withNamespace(Case.NAMESPACE)
                .withKubeVersion(Case.KUBE_VERSION);
        subject.values().ifPresent(command::withValuesFile);
        return command.call();
    }
}

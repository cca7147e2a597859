package dev.pintle.release.internal.kubeconfig;

import dev.pintle.support.internal.process.Environment;
import java.nio.file.Path;
import java.time.Clock;

/**
 * What connecting needs of the process: its variables and folder, its clock, and where a pod's service account is.
 *
 * @param interactive whether a credential plugin may use the process's own streams
 */
public record ProcessSettings(Environment environment, Clock clock, boolean interactive, Path serviceAccount) {
    public ProcessSettings(Environment environment, Clock clock, boolean interactive) {
        this(environment, clock, interactive, Path.of("/var/run/secrets/kubernetes.io/serviceaccount"));
    }
}

package dev.pintle.benchmarks;

import dev.pintle.testbed.Program;
import java.nio.file.Path;
import java.util.List;

/** Somebody with a home folder and a kubeconfig. */
record ClusterUser(Path folder, Path kubeconfig) {
    Program.Call call(List<String> arguments) {
        return Program.Call.in(folder, arguments).with("KUBECONFIG", kubeconfig.toString());
    }
}

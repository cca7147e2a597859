package dev.pintle.cli;

import dev.pintle.testbed.cluster.Cluster;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The cases of {@link ErrorMessagesTest} that install on a cluster. */
class ErrorMessagesIT {
    @TestFactory
    Stream<DynamicTest> messages() {
        return ErrorMessagesTest.cases(ErrorMessagesTest::needsCluster, (commands, work) -> {
            String namespace = Cluster.shared().newNamespace();
            work.set("KUBECONFIG", Cluster.shared().kubeconfig(namespace).toString());
            return ErrorMessagesTest.answer(commands, work).replace(namespace, "NAMESPACE");
        });
    }
}

package dev.pintle.release.internal.connect;

import dev.pintle.release.internal.transport.Transport;
import java.util.List;

/** A way to one cluster. Its text shows no credentials. */
public interface Gateway {
    /** Never fails. */
    String namespace();

    /** The names of the kubeconfig's contexts, sorted. */
    List<String> contexts();

    Transport connect();
}

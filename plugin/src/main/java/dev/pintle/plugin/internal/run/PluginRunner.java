package dev.pintle.plugin.internal.run;

import dev.pintle.repository.Getter;
import java.util.List;

/** Runs one plugin in one of its roles. Each method throws {@link OperationFailure}, and stops on an interrupt. */
public interface PluginRunner {
    /** Returns the exit code. */
    int command(List<String> arguments);

    byte[] get(String scheme, Getter.Request request);

    String postRender(String manifests, List<String> arguments);
}

package dev.pintle.builds;

import dev.pintle.library.Pintle;
import java.io.IOException;
import java.util.List;

/** What a Maven goal or a Gradle task does with each chart. Only {@link ChartBuild} calls these methods. */
public interface ChartStep {
    default void configure(Pintle.Builder builder) {}

    /** The charts that the step applies to, in its order. */
    default List<BuildChart> select(List<BuildChart> all) {
        return all;
    }

    /** Whether the other charts still get their turn after one has failed. */
    default boolean isCheck() {
        return false;
    }

    void run(Pintle pintle, BuildChart chart) throws IOException;
}

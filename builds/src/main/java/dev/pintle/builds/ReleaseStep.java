package dev.pintle.builds;

import dev.pintle.library.Pintle;
import java.util.List;

/** A step that treats each chart as a release. */
public interface ReleaseStep extends ChartStep {
    ReleaseOptions release();

    @Override
    default void configure(Pintle.Builder builder) {
        release().configure(builder);
    }

    @Override
    default List<BuildChart> select(List<BuildChart> all) {
        return release().select(all);
    }
}

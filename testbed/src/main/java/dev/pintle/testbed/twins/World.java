package dev.pintle.testbed.twins;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What one seat's commands act on. */
public interface World extends AutoCloseable {
    /** The value of a {@code $NAME} in a scenario. */
    Object valueOf(String variable);

    /** What each command finds in its environment. */
    Map<String, String> environment();

    void perform(String action, Path folder);

    /**
     * Describes what the last command has left, in lines that start with the name of an object.
     *
     * @param errorPhrases all that counts of a failure's wording
     */
    List<String> snapshot(Path folder, List<String> errorPhrases);

    @Override
    void close();
}

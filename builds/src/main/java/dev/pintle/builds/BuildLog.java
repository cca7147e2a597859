package dev.pintle.builds;

/** The log of the build tool. */
public interface BuildLog {
    void info(String message);

    void warn(String message);

    void error(String message);
}

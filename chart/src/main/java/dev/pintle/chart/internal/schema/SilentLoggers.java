package dev.pintle.chart.internal.schema;

import org.slf4j.Logger;
import org.slf4j.helpers.NOPLogger;

/**
 * Takes the place of SLF4J's {@code LoggerFactory} for the schema validator in the published jar. That one would look for a provider,
 * and print that it has found none.
 */
public final class SilentLoggers {
    private SilentLoggers() {}

    public static Logger getLogger(Class<?> owner) {
        return NOPLogger.NOP_LOGGER;
    }
}

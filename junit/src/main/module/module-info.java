/** A chart's unit tests as JUnit tests. */
module dev.pintle.junit {
    requires static transitive org.jspecify;
    requires transitive dev.pintle.testing;
    requires transitive org.junit.jupiter.api;
    requires org.opentest4j;

    exports dev.pintle.junit;
}

/** Unit tests and validation of charts. */
module dev.pintle.testing {
    requires static transitive org.jspecify;
    requires transitive dev.pintle.chart;
    requires dev.pintle.gotemplate;
    requires dev.pintle.support;
    requires java.xml;

    exports dev.pintle.testing;
}

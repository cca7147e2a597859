/** Charts, repositories and releases behind one front door. */
module dev.pintle.library {
    requires static transitive org.jspecify;
    requires transitive dev.pintle.release;
    requires transitive dev.pintle.repository;
    requires dev.pintle.chart;
    requires dev.pintle.gotemplate;

    exports dev.pintle.library;
}

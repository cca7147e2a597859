/** Installs, upgrades, reads and removes releases. */
module dev.pintle.release {
    requires static transitive org.jspecify;
    requires transitive dev.pintle.chart;
    requires dev.pintle.gotemplate;
    requires dev.pintle.support;
    requires java.sql;
    requires static kubernetes.client.api;

    exports dev.pintle.release;
}

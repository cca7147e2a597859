/** Chart repositories, OCI registries and chart dependencies. */
module dev.pintle.repository {
    requires static transitive org.jspecify;
    requires transitive dev.pintle.chart;
    requires dev.pintle.gotemplate;
    requires dev.pintle.support;
    requires org.bouncycastle.pg;
    requires org.bouncycastle.provider;
    requires org.bouncycastle.util;

    exports dev.pintle.repository;
    exports dev.pintle.repository.internal to dev.pintle.plugin;
    exports dev.pintle.repository.internal.config to dev.pintle.sigstore;
    exports dev.pintle.repository.internal.fetch to dev.pintle.plugin;
    exports dev.pintle.repository.internal.index to dev.pintle.plugin;
    exports dev.pintle.repository.internal.oci to dev.pintle.plugin;
    exports dev.pintle.repository.internal.pgp to dev.pintle.plugin;
    exports dev.pintle.repository.internal.web to dev.pintle.plugin, dev.pintle.sigstore;
}

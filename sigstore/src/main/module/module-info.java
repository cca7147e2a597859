/** Signatures and attestations, as cosign makes them. */
module dev.pintle.sigstore {
    requires static transitive org.jspecify;
    requires transitive dev.pintle.repository;
    requires dev.pintle.chart;
    requires dev.pintle.support;
    requires org.bouncycastle.pkix;
    requires org.bouncycastle.provider;
    requires org.bouncycastle.util;
    requires java.logging;
    requires java.sql;
    requires java.naming;
    requires jdk.unsupported;

    exports dev.pintle.sigstore;
}

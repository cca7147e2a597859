/** What Pintle's other modules share. It has no API. */
module dev.pintle.support {
    requires static transitive org.jspecify;
    requires dev.pintle.gotemplate;

    exports dev.pintle.support.internal.concurrent to
            dev.pintle.plugin, dev.pintle.release, dev.pintle.repository, dev.pintle.sigstore, dev.pintle.testing;
    exports dev.pintle.support.internal.http to
            dev.pintle.plugin, dev.pintle.release, dev.pintle.repository, dev.pintle.sigstore;
    exports dev.pintle.support.internal.json to
            dev.pintle.plugin, dev.pintle.release, dev.pintle.repository, dev.pintle.sigstore, dev.pintle.testing;
    exports dev.pintle.support.internal.process to
            dev.pintle.plugin, dev.pintle.release, dev.pintle.repository, dev.pintle.sigstore, dev.pintle.testing;
    exports dev.pintle.support.internal.report to
            dev.pintle.plugin, dev.pintle.release, dev.pintle.repository, dev.pintle.sigstore, dev.pintle.testing;
    exports dev.pintle.support.internal.tls to dev.pintle.plugin, dev.pintle.release, dev.pintle.repository;
}

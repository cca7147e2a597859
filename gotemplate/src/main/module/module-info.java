/** Go's template language and Sprig. */
module dev.pintle.gotemplate {
    requires static transitive org.jspecify;
    requires org.bouncycastle.pkix;
    requires org.bouncycastle.provider;
    requires org.bouncycastle.util;

    exports dev.pintle.gotemplate;
    exports dev.pintle.gotemplate.internal.budget to
            dev.pintle.chart, dev.pintle.library, dev.pintle.plugin, dev.pintle.release, dev.pintle.repository,
            dev.pintle.testing;
    exports dev.pintle.gotemplate.internal.exec to dev.pintle.chart, dev.pintle.testing;
    exports dev.pintle.gotemplate.internal.format to dev.pintle.chart, dev.pintle.plugin, dev.pintle.testing;
    exports dev.pintle.gotemplate.internal.function to dev.pintle.chart;
    exports dev.pintle.gotemplate.internal.json to
            dev.pintle.chart, dev.pintle.release, dev.pintle.repository, dev.pintle.support, dev.pintle.testing;
    exports dev.pintle.gotemplate.internal.regexp to
            dev.pintle.chart, dev.pintle.release, dev.pintle.repository, dev.pintle.testing;
    exports dev.pintle.gotemplate.internal.semver to
            dev.pintle.chart, dev.pintle.plugin, dev.pintle.repository, dev.pintle.testing;
    exports dev.pintle.gotemplate.internal.sprig to dev.pintle.chart, dev.pintle.support, dev.pintle.testing;
    exports dev.pintle.gotemplate.internal.syntax to dev.pintle.chart, dev.pintle.testing;
    exports dev.pintle.gotemplate.internal.text to
            dev.pintle.chart, dev.pintle.plugin, dev.pintle.release, dev.pintle.repository, dev.pintle.support, dev.pintle.testing;
    exports dev.pintle.gotemplate.internal.time to
            dev.pintle.chart, dev.pintle.library, dev.pintle.release, dev.pintle.repository, dev.pintle.testing;
    exports dev.pintle.gotemplate.internal.value to
            dev.pintle.chart, dev.pintle.plugin, dev.pintle.release, dev.pintle.repository, dev.pintle.support, dev.pintle.testing;
}

/** Loads, renders, lints and packages charts. */
module dev.pintle.chart {
    requires static transitive org.jspecify;
    requires transitive dev.pintle.gotemplate;
    requires java.xml;

    exports dev.pintle.chart;
    exports dev.pintle.chart.internal.compose to dev.pintle.release, dev.pintle.testing;
    exports dev.pintle.chart.internal.files to
            dev.pintle.plugin, dev.pintle.release, dev.pintle.repository, dev.pintle.sigstore, dev.pintle.testing;
    exports dev.pintle.chart.internal.glob to dev.pintle.testing;
    exports dev.pintle.chart.internal.lint to dev.pintle.testing;
    exports dev.pintle.chart.internal.load to dev.pintle.repository, dev.pintle.testing;
    exports dev.pintle.chart.internal.manifest to dev.pintle.release, dev.pintle.testing;
    exports dev.pintle.chart.internal.masking to dev.pintle.release, dev.pintle.testing;
    exports dev.pintle.chart.internal.pack to dev.pintle.repository;
    exports dev.pintle.chart.internal.render to dev.pintle.release, dev.pintle.testing;
    exports dev.pintle.chart.internal.report to
            dev.pintle.plugin, dev.pintle.release, dev.pintle.repository, dev.pintle.sigstore, dev.pintle.testing;
    exports dev.pintle.chart.internal.schema to dev.pintle.testing;
    exports dev.pintle.chart.internal.sourcemap to dev.pintle.testing;
    exports dev.pintle.chart.internal.values to dev.pintle.repository, dev.pintle.testing;
    exports dev.pintle.chart.internal.yaml to
            dev.pintle.plugin, dev.pintle.release, dev.pintle.repository, dev.pintle.testing;
    exports dev.pintle.chart.internal.yaml.markup to dev.pintle.plugin;
    exports dev.pintle.chart.internal.yaml.read to dev.pintle.release, dev.pintle.repository, dev.pintle.testing;
    exports dev.pintle.chart.internal.yaml.write to dev.pintle.testing;
}

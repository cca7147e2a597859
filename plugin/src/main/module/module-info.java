/** Helm's plugins, as programs and as WebAssembly. */
module dev.pintle.plugin {
    requires static transitive org.jspecify;
    requires transitive dev.pintle.repository;
    requires dev.pintle.chart;
    requires dev.pintle.gotemplate;
    requires dev.pintle.support;
    requires com.dylibso.chicory.runtime;
    requires com.dylibso.chicory.wasi;
    requires com.dylibso.chicory.wasm;
    requires com.dylibso.chicory.log;

    exports dev.pintle.plugin;
}

/** Runs plugins that are WebAssembly modules, with WASI and Extism's host functions. */
@NullMarked
package dev.pintle.plugin.internal.wasm;

import org.jspecify.annotations.NullMarked;

/** Helm's plugins, from the folder that Helm uses: commands, getters and post-renderers, as programs or as WebAssembly. */
@NullMarked
package dev.pintle.plugin;

import org.jspecify.annotations.NullMarked;

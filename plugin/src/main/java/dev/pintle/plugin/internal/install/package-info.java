/** Puts plugins into their folder and takes them out: archives, git clones and what is kept beside them. */
@NullMarked
package dev.pintle.plugin.internal.install;

import org.jspecify.annotations.NullMarked;

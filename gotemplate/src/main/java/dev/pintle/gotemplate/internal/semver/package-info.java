/** Versions and version ranges, as Helm and Sprig read them. */
@NullMarked
package dev.pintle.gotemplate.internal.semver;

import org.jspecify.annotations.NullMarked;

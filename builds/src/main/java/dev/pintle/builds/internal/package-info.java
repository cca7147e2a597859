/** Editing a chart's YAML, its temporary copy, and uploads to chart repositories. */
@NullMarked
package dev.pintle.builds.internal;

import org.jspecify.annotations.NullMarked;

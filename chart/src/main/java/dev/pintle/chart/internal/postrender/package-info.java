/** The stream of documents that a post-renderer gets, and the files that its answer is split into. */
@NullMarked
package dev.pintle.chart.internal.postrender;

import org.jspecify.annotations.NullMarked;

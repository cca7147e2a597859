/** Runs parsed templates. */
@NullMarked
package dev.pintle.gotemplate.internal.exec;

import org.jspecify.annotations.NullMarked;

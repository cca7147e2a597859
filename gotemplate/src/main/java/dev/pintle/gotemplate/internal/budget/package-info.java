/** The limits that keep a runaway template or document from taking the JVM with it. */
@NullMarked
package dev.pintle.gotemplate.internal.budget;

import org.jspecify.annotations.NullMarked;

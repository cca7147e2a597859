/** The Maven plugin. Its goals and parameters are supported, and its classes are public only for Maven. */
@NullMarked
package dev.pintle.maven;

import org.jspecify.annotations.NullMarked;

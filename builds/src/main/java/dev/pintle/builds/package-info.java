/** What the Maven and Gradle plugins share. */
@NullMarked
package dev.pintle.builds;

import org.jspecify.annotations.NullMarked;

/** The Gradle plugin {@code dev.pintle.helm}: its extension, its tasks and their settings. */
@NullMarked
package dev.pintle.gradle;

import org.jspecify.annotations.NullMarked;

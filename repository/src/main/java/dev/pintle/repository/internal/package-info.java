/** What all the packages below share. */
@NullMarked
package dev.pintle.repository.internal;

import org.jspecify.annotations.NullMarked;

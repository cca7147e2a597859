/** Where release records are kept, and their exact format. */
@NullMarked
package dev.pintle.release.internal.storage;

import org.jspecify.annotations.NullMarked;

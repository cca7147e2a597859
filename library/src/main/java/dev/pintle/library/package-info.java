/** The front door: {@link dev.pintle.library.Pintle} puts charts, repositories and releases together, as the command line does. */
@NullMarked
package dev.pintle.library;

import org.jspecify.annotations.NullMarked;

/** Building the XML of reports. */
@NullMarked
package dev.pintle.testing.internal.xml;

import org.jspecify.annotations.NullMarked;

/** Takes real charts through their lifecycle with Helm and with another program. */
@NullMarked
package dev.pintle.testbed.corpus;

import org.jspecify.annotations.NullMarked;

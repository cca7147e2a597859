/** What every server of a test needs: a loopback port, certificates and threads. */
@NullMarked
package dev.pintle.testbed.loopback;

import org.jspecify.annotations.NullMarked;

/** Real registries and a web server for charts, on loopback. */
@NullMarked
package dev.pintle.testbed.hosting;

import org.jspecify.annotations.NullMarked;

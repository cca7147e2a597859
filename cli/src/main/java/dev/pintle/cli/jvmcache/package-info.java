/** Makes the cache of loaded classes with which the JVM starts sooner. */
@NullMarked
package dev.pintle.cli.jvmcache;

import org.jspecify.annotations.NullMarked;

/** The daemon's default file system, in which each call has its client's working folder. */
@NullMarked
package dev.pintle.cli.daemon.files;

import org.jspecify.annotations.NullMarked;

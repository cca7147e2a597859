/** The warm process behind the launcher. Its client is {@code lib/daemon.sh}, and docs/daemon.md has the protocol. */
@NullMarked
package dev.pintle.cli.daemon;

import org.jspecify.annotations.NullMarked;

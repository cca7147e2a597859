/** Carries out the plans of installs, upgrades, rollbacks and uninstalls, and undoes those that fail. */
@NullMarked
package dev.pintle.release.internal.lifecycle;

import org.jspecify.annotations.NullMarked;

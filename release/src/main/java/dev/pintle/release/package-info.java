/**
 * Installs, upgrades, reads and removes Helm releases. Start at {@code Releases}. Packages named {@code internal} may
 * change in any release.
 */
@NullMarked
package dev.pintle.release;

import org.jspecify.annotations.NullMarked;

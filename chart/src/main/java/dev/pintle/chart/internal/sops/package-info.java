/** Values files that SOPS encrypted. No class here is loaded until a file has an encrypted value. */
@NullMarked
package dev.pintle.chart.internal.sops;

import org.jspecify.annotations.NullMarked;

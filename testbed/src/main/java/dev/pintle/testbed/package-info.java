/** Real Helm as the judge: recorded cases that run without it, and generated ones that run beside it. */
@NullMarked
package dev.pintle.testbed;

import org.jspecify.annotations.NullMarked;

/** Tests a chart with no cluster: by its unit test suites, and against Kubernetes' schemas. */
@NullMarked
package dev.pintle.testing;

import org.jspecify.annotations.NullMarked;

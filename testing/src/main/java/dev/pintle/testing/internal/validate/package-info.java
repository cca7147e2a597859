/** Checks rendered objects against Kubernetes' own schemas and against CRDs. Text is Go strings unless a class says otherwise. */
@NullMarked
package dev.pintle.testing.internal.validate;

import org.jspecify.annotations.NullMarked;

/** Reading kubeconfigs, and choosing the cluster and the user from them, the flags and the pod. */
@NullMarked
package dev.pintle.release.internal.kubeconfig;

import org.jspecify.annotations.NullMarked;

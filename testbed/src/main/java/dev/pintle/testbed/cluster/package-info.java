/** A real Kubernetes control plane on loopback, with a stand-in for the kubelet. */
@NullMarked
package dev.pintle.testbed.cluster;

import org.jspecify.annotations.NullMarked;

package dev.pintle.gradle;

import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;

/** What an upgrade and its plan both depend on. */
public interface RolloutSettings {
    /** Takes the chart from where it is published, and does not package it. */
    @Internal
    Property<Boolean> getFromRegistry();

    /** Creates the namespace on an install. */
    @Internal
    Property<Boolean> getCreateNamespace();

    /** Also deletes the claims, volumes, namespaces and CRDs that the chart no longer has. */
    @Internal
    Property<Boolean> getDeleteData();

    /** Does not try the writes as dry runs first. */
    @Internal
    Property<Boolean> getSkipPreflight();

    /** Deletes and recreates an object whose immutable field changes, unless it holds data. */
    @Internal
    Property<Boolean> getRecreateImmutable();
}

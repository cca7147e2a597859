package dev.pintle.release;

/** Why an object that a change would have deleted stays in the cluster. Later versions may add reasons. */
public enum KeepReason {
    /** It is a PersistentVolumeClaim, a PersistentVolume, a Namespace or a CustomResourceDefinition. */
    HOLDS_DATA,
    /** It has {@code helm.sh/resource-policy: keep}, in the cluster or in a manifest. */
    RESOURCE_POLICY,
    /** It is the namespace or the definition of another object that stays. */
    HOLDS_KEPT_OBJECT,
    /** It was there before the revision that lists it, and that revision has failed. */
    ADOPTED,
    /** It belongs to another release by now, or to none. */
    NOT_OWNED
}

package dev.pintle.release;

/** Something that happened during an operation. Later versions add more kinds, so ignore those you don't know. */
public interface ReleaseEvent {
    /** From the chart, the API server or Pintle. Each is told once in an operation. */
    record Warned(String message) implements ReleaseEvent {}

    /** An upgrade has found nothing to upgrade, and is going to install. */
    record InstallingInstead(String release) implements ReleaseEvent {}

    /** What a container of a hook wrote, if the hook's {@code helm.sh/hook-output-log-policy} asks for it. */
    record HookLogged(ContainerLog log) implements ReleaseEvent {}
}

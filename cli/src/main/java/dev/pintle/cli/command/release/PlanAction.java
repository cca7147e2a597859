package dev.pintle.cli.command.release;

import dev.pintle.release.ReleasePlan.Change;
import dev.pintle.release.ReleasePlan.Create;
import dev.pintle.release.ReleasePlan.Delete;
import dev.pintle.release.ReleasePlan.FieldChange;
import dev.pintle.release.ReleasePlan.Keep;
import dev.pintle.release.ReleasePlan.Problem;
import dev.pintle.release.ReleasePlan.Recreate;
import dev.pintle.release.ReleasePlan.Reject;
import dev.pintle.release.ReleasePlan.RunHook;
import dev.pintle.release.ReleasePlan.Step;
import dev.pintle.release.ReleasePlan.Unchanged;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The word for each kind of step in a plan. */
enum PlanAction {
    RUN(RunHook.class, "", ' '),
    CREATE(Create.class, "to create", '+'),
    CHANGE(Change.class, "to change", '!'),
    RECREATE(Recreate.class, "to recreate", '!'),
    DELETE(Delete.class, "to delete", '-'),
    KEEP(Keep.class, "", ' '),
    REJECT(Reject.class, "rejected", '-'),
    UNCHANGED(Unchanged.class, "unchanged", ' ');

    final Class<? extends Step> kind;

    /** What follows its count in the summary; empty if it is not counted there. */
    final String counted;

    /** The first character of a line, by which a Markdown {@code diff} block colours it. */
    final char sign;

    PlanAction(Class<? extends Step> kind, String counted, char sign) {
        this.kind = kind;
        this.counted = counted;
        this.sign = sign;
    }

    static PlanAction of(Step step) {
        return Stream.of(values())
                .filter(action -> action.kind.isInstance(step))
                .findFirst()
                .orElseThrow();
    }

    static List<FieldChange> fieldsOf(Step step) {
        if (step instanceof Change change) {
            return change.fields();
        }
        return step instanceof Recreate recreate
                ? recreate.fields()
                : step instanceof Reject reject ? reject.fields() : List.of();
    }

    static List<Problem> problemsOf(Step step) {
        return step instanceof Recreate recreate
                ? recreate.problems()
                : step instanceof Reject reject ? reject.problems() : List.of();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

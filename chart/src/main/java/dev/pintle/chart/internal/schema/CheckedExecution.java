package dev.pintle.chart.internal.schema;

import com.networknt.schema.Error;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.annotation.Annotations;
import dev.pintle.gotemplate.internal.budget.Limit;
import dev.pintle.gotemplate.internal.budget.Memory;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** One validation, which can be stopped and whose memory counts. Through references, a small schema can have 2^40 parts. */
final class CheckedExecution extends ExecutionContext {
    /** With its path, and with its line in the report. */
    private static final int BYTES_PER_ERROR = 1024;

    private static final int BYTES_PER_ANNOTATION = 128;

    /** A recursive schema takes a property and a reference for each level of the values. */
    private static final int SCHEMAS_PER_LEVEL = 2;

    private CheckedExecution(Schema schema) {
        super(schema.createExecutionContext().getExecutionConfig());
    }

    static List<Error> validate(Schema schema, JsonNode value, boolean assertsFormats) {
        ExecutionContext execution = new CheckedExecution(schema);
        if (assertsFormats) {
            execution.executionConfig(config -> config.formatAssertionsEnabled(true));
        }
        schema.validate(execution, value);
        return execution.getErrors();
    }

    /** The library calls this for each keyword that it applies. */
    @Override
    public void evaluationPathAddLast(String keyword) {
        // The library does not notice a $ref that leads back to itself.
        if (Limit.NESTING.isPassedBy((double) getEvaluationSchema().size() / SCHEMAS_PER_LEVEL)) {
            throw new TooDeep();
        }
        super.evaluationPathAddLast(keyword);
    }

    @Override
    public void addError(Error error) {
        Memory.keep(BYTES_PER_ERROR);
        super.addError(error);
    }

    @Override
    public Annotations getAnnotations() {
        Memory.keep(BYTES_PER_ANNOTATION);
        return super.getAnnotations();
    }

    static final class TooDeep extends RuntimeException {
        TooDeep() {
            super(null, null, false, false);
        }
    }
}

package dev.pintle.chart.internal.schema;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import dev.pintle.gotemplate.internal.budget.TextCache;
import java.util.function.Supplier;

/** The schemas that schemas must meet. Compiling one takes longer than most renders, so they are kept. Thread-safe. */
final class Drafts {
    record Draft(String id, Schema schema) {}

    /** Room for every draft in every spelling. */
    private final TextCache<Draft> compiled = new TextCache<>(16 << 10);

    private final Supplier<SchemaRegistry> registries;

    Drafts(Supplier<SchemaRegistry> registries) {
        this.registries = registries;
    }

    /** By the value of {@code $schema}. */
    Draft named(String name) {
        return compiled.get(name, this::compile);
    }

    /** A registry remembers every name that it is asked for, so none is kept. */
    private Draft compile(String name) {
        SchemaRegistry registry = registries.get();
        String id = registry.getDialect(name).getId();
        return new Draft(id, registry.getSchema(SchemaLocation.of(id)));
    }
}

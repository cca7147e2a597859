package dev.pintle.gotemplate.internal.exec;

import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Templates by name. Immutable; {@link #with} lays more over it without copying it. */
public final class TemplateSet {
    public static final TemplateSet EMPTY = new TemplateSet(null, Map.of());

    private final @Nullable TemplateSet below;
    private final Map<String, Template> templates;

    private TemplateSet(@Nullable TemplateSet below, Map<String, Template> templates) {
        this.below = below;
        this.templates = templates;
    }

    /** Later definitions win, unless they are blank. */
    public TemplateSet with(List<TemplateFile> files) {
        Map<String, Template> layer = new HashMap<>();
        for (TemplateFile file : files) {
            for (Template template : file.templates().values()) {
                String name = template.name();
                if (!template.isBlank() || (!layer.containsKey(name) && find(name) == null)) {
                    layer.put(name, template);
                }
            }
        }
        return new TemplateSet(this, layer);
    }

    public Set<String> names() {
        Set<String> names = new HashSet<>();
        for (TemplateSet set = this; set != null; set = set.below) {
            names.addAll(set.templates.keySet());
        }
        return names;
    }

    public @Nullable Template find(String name) {
        for (TemplateSet set = this; set != null; set = set.below) {
            Template template = set.templates.get(name);
            if (template != null) {
                return template;
            }
        }
        return null;
    }
}

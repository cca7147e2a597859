package dev.pintle.gotemplate.internal.format;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Kind;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.gotemplate.internal.value.Struct;
import org.jspecify.annotations.Nullable;

/** Applies one directive to a value of any shape. Inside a list, map or struct it applies to each element. */
final class ValuePrinter {
    private final StringBuilder out;
    private final Directive directive;

    /** Go calls no {@code String} method while it describes the operand of a bad verb. */
    private final boolean usesMethods;

    ValuePrinter(StringBuilder out, Directive directive) {
        this(out, directive, true);
    }

    private ValuePrinter(StringBuilder out, Directive directive, boolean usesMethods) {
        this.out = out;
        this.directive = directive;
        this.usesMethods = usesMethods;
    }

    void print(@Nullable Object value) {
        int verb = directive.verb();
        if (value == null) {
            out.append(verb == 'v' || verb == 'T' ? directive.pad("<nil>") : "%!" + GoString.ofRune(verb) + "(<nil>)");
        } else if (verb == 'T') {
            out.append(ScalarFormat.plain(GoValues.typeOf(value).toString(), directive));
        } else if (verb == 'p'
                && (value instanceof Dict || value instanceof Slice || GoValues.kindOf(value) == Kind.PTR)) {
            out.append(ScalarFormat.address(GoValues.isNil(value) ? 0 : System.identityHashCode(value), directive));
        } else if (verb == 'p' || (verb == 'w' && !(value instanceof Slice slice && slice.bytes() != null))) {
            badVerb(value, 0);
        } else {
            print(value, 0);
        }
        Budget.checkBytes(out.length());
    }

    private void print(@Nullable Object value, int depth) {
        Budget.checkNesting(depth);
        Budget.checkBytes(out.length());
        String byMethod = usesMethods ? byMethod(value) : null;
        if (byMethod != null) {
            out.append(byMethod);
        } else if (value == null) {
            out.append(directive.goSyntax() ? "interface {}(nil)" : "<nil>");
        } else if (value instanceof Dict dict) {
            dict(dict, depth);
        } else if (value instanceof Slice slice) {
            slice(slice, depth);
        } else if (value instanceof Struct struct) {
            struct(struct, depth);
        } else {
            String text = ScalarFormat.format(value, directive);
            if (text == null) {
                badVerb(value, depth);
            } else {
                out.append(text);
            }
        }
    }

    private @Nullable String byMethod(@Nullable Object value) {
        if (directive.goSyntax()) {
            String syntax = value instanceof Struct struct ? struct.goSyntax() : null;
            return syntax == null ? null : ScalarFormat.plain(syntax, directive);
        }
        String string = GoValues.stringMethod(value);
        return string == null ? null : ScalarFormat.format(string, directive);
    }

    private void badVerb(Object value, int depth) {
        GoString.appendRune(out.append("%!"), directive.verb())
                .append('(')
                .append(GoValues.typeOf(value))
                .append('=');
        new ValuePrinter(out, directive.withVerb('v'), false).print(value, depth);
        out.append(')');
    }

    private void dict(Dict dict, int depth) {
        if (directive.goSyntax() && dict.isNil()) {
            out.append(dict.type()).append("(nil)");
            return;
        }
        out.append(directive.goSyntax() ? dict.type() + "{" : "map[");
        String separator = "";
        for (String key : dict.sortedKeys()) {
            out.append(separator);
            print(key, depth + 1);
            out.append(':');
            print(dict.get(key), depth + 1);
            separator = separator();
        }
        out.append(directive.goSyntax() ? '}' : ']');
    }

    private void slice(Slice slice, int depth) {
        String bytes = slice.bytes();
        if (bytes != null && "sqxX".indexOf(directive.verb()) >= 0) {
            out.append(ScalarFormat.format(bytes, directive));
            return;
        }
        if (bytes != null && directive.equals(Directive.PLAIN)) {
            decimals(bytes);
            return;
        }
        if (directive.goSyntax()) {
            out.append(bytes != null && depth == 0 && directive.verb() == 'v' ? "[]byte" : slice.type());
            if (slice.isNil()) {
                out.append("(nil)");
                return;
            }
        }
        out.append(directive.goSyntax() ? '{' : '[');
        for (int i = 0; i < slice.size(); i++) {
            out.append(i > 0 ? separator() : "");
            print(slice.get(i), depth + 1);
        }
        out.append(directive.goSyntax() ? '}' : ']');
    }

    /** A shortcut, since a chart that uses its dot as a key of {@code dict} prints every byte of every file. */
    private void decimals(String bytes) {
        Budget.checkBytes(out.length() + 2.0 * bytes.length());
        out.append('[');
        for (int i = 0; i < bytes.length(); i++) {
            (i == 0 ? out : out.append(' ')).append((int) bytes.charAt(i));
        }
        out.append(']');
    }

    private void struct(Struct struct, int depth) {
        out.append(struct.type().kind() == Kind.PTR ? "&" : "");
        out.append(directive.goSyntax() ? GoString.trimPrefix(struct.type().toString(), "*") : "")
                .append('{');
        String separator = "";
        for (Struct.Field field : struct.fields()) {
            out.append(separator).append(directive.goSyntax() || directive.fieldNames() ? field.name() + ":" : "");
            print(field.value(), depth + 1);
            separator = separator();
        }
        out.append('}');
    }

    private String separator() {
        return directive.goSyntax() ? ", " : " ";
    }
}

package dev.pintle.gotemplate;

/** A template that does not parse, or that failed while it ran. The message names the line. */
public final class TemplateException extends RuntimeException {
    TemplateException(String message, Throwable cause) {
        super(message, cause);
    }
}

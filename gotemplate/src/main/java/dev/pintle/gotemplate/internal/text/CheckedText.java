package dev.pintle.gotemplate.internal.text;

import dev.pintle.gotemplate.internal.budget.Budget;

/** Text for a regular expression to search. Neither the JDK nor RE2/J can stop a search, except by an exception from its text. */
public record CheckedText(String text) implements CharSequence {
    /** No pattern of Pintle's own takes long on a text this short. */
    private static final int SHORT = 256;

    public static CharSequence of(String text) {
        return text.length() <= SHORT ? text : new CheckedText(text);
    }

    @Override
    public char charAt(int index) {
        Budget.checkpoint();
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}

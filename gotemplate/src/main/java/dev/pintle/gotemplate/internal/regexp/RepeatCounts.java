package dev.pintle.gotemplate.internal.regexp;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Estimates how large a regular expression becomes once its counted repeats are written out. */
final class RepeatCounts {
    private static final Pattern COUNT = Pattern.compile("\\{(?:\\d{1,9},)?(\\d{1,9}),?}");

    private RepeatCounts() {}

    static double unrolledSize(String expression) {
        Deque<Double> enclosing = new ArrayDeque<>();
        Matcher count = COUNT.matcher(expression);
        double group = 0;
        double lastItem = 0;
        for (int i = 0; i < expression.length(); i++) {
            char c = expression.charAt(i);
            if (c == '(') {
                enclosing.push(group);
                group = 0;
            } else if (c == ')' && !enclosing.isEmpty()) {
                lastItem = group;
                group += enclosing.pop();
            } else if (c == '{' && count.region(i, expression.length()).lookingAt()) {
                group += lastItem * Math.min(1000, Integer.parseInt(count.group(1)));
                i = count.end() - 1;
            } else {
                i += c == '\\' ? 1 : 0;
                lastItem = 1;
                group++;
            }
        }
        return group + enclosing.stream().mapToDouble(size -> size).sum();
    }
}

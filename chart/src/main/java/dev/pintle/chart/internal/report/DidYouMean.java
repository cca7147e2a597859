package dev.pintle.chart.internal.report;

import dev.pintle.gotemplate.internal.budget.Budget;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a mistyped one was meant to be. */
public final class DidYouMean {
    /** No one types a longer name, and the distance takes quadratic time. */
    private static final int MAX_LENGTH = 200;

    private DidYouMean() {}

    /** The name within one slip of a short typed name, or three of a long one. A difference in case is no slip. */
    public static Optional<String> nearest(String typed, Collection<String> names) {
        int allowed = Math.min(3, 1 + typed.length() / 6);
        return names.stream()
                .filter(name -> !name.equals(typed)
                        && typed.length() <= MAX_LENGTH
                        && Math.abs(name.length() - typed.length()) <= allowed
                        && slips(typed, name) <= Math.min(allowed, typed.length() - 2))
                .min(Comparator.<String>comparingInt(name -> slips(typed, name))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** Characters added, dropped, replaced or swapped with their neighbour. */
    private static int slips(String first, String second) {
        Budget.checkpoint();
        String a = first.toLowerCase(Locale.ROOT);
        String b = second.toLowerCase(Locale.ROOT);
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replaced = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replaced, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}

package dev.pintle.release.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.release.internal.diff.LineDiff.Edit;
import dev.pintle.release.internal.diff.LineDiff.Side;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineDiffTest {
    private final Random random = new Random(7);

    @Test
    void removedLinesComeBeforeThoseThatReplaceThem() {
        assertThat(LineDiff.between(List.of("a", "b", "c"), List.of("x", "y", "c")))
                .extracting(edit -> edit.side() + " " + edit.text())
                .containsExactly("BEFORE a", "BEFORE b", "AFTER x", "AFTER y", "BOTH c");
    }

    @Test
    void shortTextsKeepAsManyLinesAsCanBeKept() {
        for (int i = 0; i < 2000; i++) {
            List<String> before = text(random.nextInt(30), 1 + random.nextInt(8));
            List<String> after = text(random.nextInt(30), 1 + random.nextInt(8));
            assertThat(keptBetween(before, after))
                    .as("%s to %s", before, after)
                    .isEqualTo(longestCommon(before, after));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 50, 5000, 1_000_000})
    @Timeout(20)
    void aMegabyteThatChangesEverywhereIsQuick(int distinctLines) {
        List<String> before = text(40_000, distinctLines);
        List<String> after = new ArrayList<>(before);
        Collections.shuffle(after, random);
        assertThat(keptBetween(before, after)).isPositive();
    }

    @ParameterizedTest
    @ValueSource(ints = {5000, 1_000_000})
    void scatteredEditsOfALongTextStaySmall(int distinctLines) {
        List<String> before = text(40_000, distinctLines);
        List<String> after = new ArrayList<>(before);
        for (int i = 0; i < 500; i++) {
            after.add(random.nextInt(after.size()), after.remove(random.nextInt(after.size())));
        }
        assertThat(keptBetween(before, after)).isGreaterThan(39_000);
    }

    /** Also checks that the edits spell out both texts. */
    private static long keptBetween(List<String> before, List<String> after) {
        List<Edit> edits = LineDiff.between(before, after);
        assertThat(without(Side.AFTER, edits)).isEqualTo(before);
        assertThat(without(Side.BEFORE, edits)).isEqualTo(after);
        return edits.stream().filter(edit -> edit.side() == Side.BOTH).count();
    }

    private static List<String> without(Side side, List<Edit> edits) {
        return edits.stream()
                .filter(edit -> edit.side() != side)
                .map(Edit::text)
                .toList();
    }

    private List<String> text(int lines, int distinct) {
        return IntStream.range(0, lines)
                .mapToObj(i -> "    description: no. " + random.nextInt(distinct))
                .toList();
    }

    private static int longestCommon(List<String> left, List<String> right) {
        int[][] best = new int[left.size() + 1][right.size() + 1];
        for (int i = 0; i < left.size(); i++) {
            for (int j = 0; j < right.size(); j++) {
                best[i + 1][j + 1] =
                        left.get(i).equals(right.get(j)) ? best[i][j] + 1 : Math.max(best[i][j + 1], best[i + 1][j]);
            }
        }
        return best[left.size()][right.size()];
    }
}

package dev.pintle.release.internal.diff;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import dev.pintle.support.internal.concurrent.Interruption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The lines to remove and to add to get from one text to another. Myers' algorithm finds the fewest, but is quadratic
 * in a text that changes everywhere, so a long text is first cut into pieces.
 */
public final class LineDiff {
    /** The most lines, on both sides together, that Myers' algorithm gets at once. */
    private static final int MAX_PIECE = 2000;

    /** How often a piece is cut at anchors before it is simply halved, which always ends soon. */
    private static final int MAX_ROUNDS = 8;

    public enum Side {
        BOTH,
        BEFORE,
        AFTER
    }

    public record Edit(Side side, String text) {}

    /** @param symbol the same for equal lines */
    record Line(int index, int symbol) {}

    private final BitSet keptBefore = new BitSet();
    private final BitSet keptAfter = new BitSet();

    private LineDiff() {}

    /** Every line of both texts, in order. Within one change, what is removed comes first. */
    public static List<Edit> between(List<String> before, List<String> after) {
        Map<String, Integer> symbols = new HashMap<>();
        List<Line> left = numbered(before, symbols);
        List<Line> right = numbered(after, symbols);
        LineDiff diff = new LineDiff();
        diff.align(alsoIn(left, right), alsoIn(right, left), 0);
        return diff.edits(before, after);
    }

    /** The edits between two texts, with the lines of their masked copies, so that a masked line still shows as changed. */
    public static List<Edit> withLinesOf(List<Edit> edits, List<String> maskedBefore, List<String> maskedAfter) {
        Iterator<String> before = maskedBefore.iterator();
        Iterator<String> after = maskedAfter.iterator();
        List<Edit> masked = new ArrayList<>();
        for (Edit edit : edits) {
            String old = edit.side() == Side.AFTER ? "" : before.next();
            masked.add(new Edit(edit.side(), edit.side() == Side.BEFORE ? old : after.next()));
        }
        return masked;
    }

    private static List<Line> numbered(List<String> texts, Map<String, Integer> symbols) {
        return IntStream.range(0, texts.size())
                .mapToObj(i -> new Line(i, symbols.computeIfAbsent(texts.get(i), text -> symbols.size())))
                .toList();
    }

    /** A line that the other side lacks cannot be kept, so it need not be searched. */
    private static List<Line> alsoIn(List<Line> lines, List<Line> others) {
        BitSet present = new BitSet();
        others.forEach(line -> present.set(line.symbol()));
        return lines.stream().filter(line -> present.get(line.symbol())).toList();
    }

    private void align(List<Line> left, List<Line> right, int round) {
        Interruption.check();
        int start = 0;
        int leftEnd = left.size();
        int rightEnd = right.size();
        while (start < Math.min(leftEnd, rightEnd) && keepIfEqual(left.get(start), right.get(start))) {
            start++;
        }
        while (start < Math.min(leftEnd, rightEnd) && keepIfEqual(left.get(leftEnd - 1), right.get(rightEnd - 1))) {
            leftEnd--;
            rightEnd--;
        }
        if (start == leftEnd || start == rightEnd) {
            return;
        }
        List<Line> leftRest = left.subList(start, leftEnd);
        List<Line> rightRest = right.subList(start, rightEnd);
        if (leftRest.size() + rightRest.size() <= MAX_PIECE) {
            alignExactly(leftRest, rightRest);
        } else {
            alignInPieces(leftRest, rightRest, round);
        }
    }

    private void alignInPieces(List<Line> left, List<Line> right, int round) {
        List<DiffAnchors.Cut> cuts = new ArrayList<>(round < MAX_ROUNDS ? DiffAnchors.between(left, right) : List.of());
        if (cuts.isEmpty()) {
            cuts.add(new DiffAnchors.Cut(left.size() / 2, right.size() / 2));
        }
        cuts.add(new DiffAnchors.Cut(left.size(), right.size()));
        DiffAnchors.Cut from = new DiffAnchors.Cut(0, 0);
        for (DiffAnchors.Cut to : cuts) {
            align(left.subList(from.left(), to.left()), right.subList(from.right(), to.right()), round + 1);
            from = to;
        }
    }

    private void alignExactly(List<Line> left, List<Line> right) {
        left.forEach(line -> keptBefore.set(line.index()));
        right.forEach(line -> keptAfter.set(line.index()));
        MyersDiffWithLinearSpace<Line> myers = new MyersDiffWithLinearSpace<>((a, b) -> a.symbol() == b.symbol());
        for (Change change : myers.computeDiff(List.copyOf(left), List.copyOf(right), null)) {
            left.subList(change.startOriginal, change.endOriginal).forEach(line -> keptBefore.clear(line.index()));
            right.subList(change.startRevised, change.endRevised).forEach(line -> keptAfter.clear(line.index()));
        }
    }

    private boolean keepIfEqual(Line left, Line right) {
        boolean equal = left.symbol() == right.symbol();
        keptBefore.set(left.index(), equal);
        keptAfter.set(right.index(), equal);
        return equal;
    }

    private List<Edit> edits(List<String> before, List<String> after) {
        List<Edit> edits = new ArrayList<>();
        int left = 0;
        int right = 0;
        while (left < before.size() || right < after.size()) {
            if (left < before.size() && !keptBefore.get(left)) {
                edits.add(new Edit(Side.BEFORE, before.get(left++)));
            } else if (!keptAfter.get(right)) {
                edits.add(new Edit(Side.AFTER, after.get(right++)));
            } else {
                edits.add(new Edit(Side.BOTH, before.get(left++)));
                right++;
            }
        }
        return edits;
    }
}

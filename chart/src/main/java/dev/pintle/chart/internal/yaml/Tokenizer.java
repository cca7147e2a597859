package dev.pintle.chart.internal.yaml;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts YAML into tokens. That a scalar is a key shows only at the colon after it, so tokens wait in a queue for as long
 * as one could still come.
 */
final class Tokenizer {
    private static final int MAX_KEY_LENGTH = 1024;

    /** Where a key may have begun. At the indentation of its mapping, it has to be one. */
    private record KeyCandidate(int tokenNumber, int offset, int line, int column, boolean required) {}

    private final Cursor in;
    private final ScalarScanner scalars;
    private final List<YamlToken> queue = new ArrayList<>();
    private final Deque<Integer> outerIndents = new ArrayDeque<>();

    /** One slot for the block context, and one for each open bracket. */
    private final List<@Nullable KeyCandidate> candidates = new ArrayList<>();

    /** The token at the head of the queue, once nothing can come before it. */
    private @Nullable YamlToken settled;

    private int head;
    private int taken;

    /** The brackets that are open at the next token to be taken. */
    private int headLevel;

    /** The brackets that are open at the cursor. */
    private int level;

    private int indent = -1;
    private boolean keyMayStart = true;

    /** The token number of the last {@code []} or <code>{}</code>. Helm does not wait to see whether one is a key. */
    private int emptyCollection = -1;

    Tokenizer(Cursor in) {
        this.in = in;
        scalars = new ScalarScanner(in);
        candidates.add(null);
    }

    YamlToken peek() {
        return settled != null ? settled : settle();
    }

    private YamlToken settle() {
        while (head == queue.size() || headMayBeKey()) {
            scanToken();
        }
        settled = queue.get(head);
        return settled;
    }

    YamlToken take() {
        YamlToken token = peek();
        settled = null;
        taken++;
        headLevel = Math.max(0, headLevel + token.type().bracketChange);
        if (++head == queue.size()) {
            queue.clear();
            head = 0;
        }
        return token;
    }

    private boolean headMayBeKey() {
        KeyCandidate candidate = headLevel <= level ? candidates.get(headLevel) : null;
        return candidate != null
                && candidate.tokenNumber() == taken
                && taken != emptyCollection
                && liveCandidate(headLevel) != null;
    }

    /** A key must fit on one line. */
    private @Nullable KeyCandidate liveCandidate(int at) {
        KeyCandidate candidate = candidates.get(at);
        if (candidate != null && (candidate.line() < in.line() || isTooLong(candidate))) {
            replaceCandidate(at, null);
            return null;
        }
        return candidate;
    }

    private boolean isTooLong(KeyCandidate candidate) {
        return in.offset() - candidate.offset() > MAX_KEY_LENGTH
                && GoString.runeCount(in.since(candidate.offset())) > MAX_KEY_LENGTH;
    }

    private void dropCandidate() {
        replaceCandidate(level, null);
    }

    private void replaceCandidate(int at, @Nullable KeyCandidate next) {
        KeyCandidate candidate = candidates.set(at, next);
        if (candidate != null && candidate.required()) {
            throw in.error("could not find expected ':'").causedAt(candidate.line(), candidate.column());
        }
    }

    private boolean inFlow() {
        return level > 0;
    }

    private void scanToken() {
        skipToToken();
        closeBlocksDeeperThan(in.column());
        char first = in.peek();
        if (first == 0 || (in.column() == 0 && (first == '%' || in.atDocumentMarker()))) {
            documentBoundary(first);
        } else if (first == '[' || first == '{') {
            noteCandidate();
            candidates.add(null);
            Budget.checkTextNesting(++level);
            indicator(first == '[' ? TokenType.FLOW_SEQUENCE : TokenType.FLOW_MAPPING, true);
        } else if (first == ']' || first == '}') {
            dropCandidate();
            if (inFlow()) {
                boolean justOpened = head < queue.size()
                        && queue.get(queue.size() - 1).type()
                                == (first == ']' ? TokenType.FLOW_SEQUENCE : TokenType.FLOW_MAPPING);
                emptyCollection = justOpened ? taken + queue.size() - head - 1 : emptyCollection;
                candidates.remove(level--);
            }
            indicator(first == ']' ? TokenType.FLOW_SEQUENCE_END : TokenType.FLOW_MAPPING_END, false);
        } else if (first == ',') {
            dropCandidate();
            indicator(TokenType.FLOW_ENTRY, true);
        } else if (first == '-' && in.isGap(1)) {
            openBlockHere(TokenType.BLOCK_SEQUENCE, "block sequence entries");
            indicator(TokenType.BLOCK_ENTRY, true);
        } else if (first == '?' && (inFlow() || in.isGap(1))) {
            openBlockHere(TokenType.BLOCK_MAPPING, "mapping keys");
            indicator(TokenType.KEY, !inFlow());
        } else if (first == ':' && (inFlow() || in.isGap(1))) {
            colon();
        } else {
            content(first);
        }
    }

    private void skipToToken() {
        while (true) {
            in.skipSpaces();
            char next = in.peek();
            if (next == '#') {
                in.skipComment();
            } else if (next == '\t' && (inFlow() || !keyMayStart)) {
                // A tab may separate, but not indent.
                in.skip(1);
            } else if (in.takeBreak().isEmpty()) {
                return;
            } else {
                keyMayStart |= !inFlow();
            }
        }
    }

    private void documentBoundary(char first) {
        if (first == 0) {
            in.finish();
        }
        closeBlocksDeeperThan(-1);
        dropCandidate();
        keyMayStart = false;
        int line = in.line();
        if (first == '%') {
            queue.add(new YamlToken(TokenType.DIRECTIVE, line, 0, Tags.scanDirective(in)));
        } else {
            queue.add(new YamlToken(
                    first == 0
                            ? TokenType.END_OF_STREAM
                            : first == '-' ? TokenType.DOCUMENT_START : TokenType.DOCUMENT_END,
                    line,
                    0,
                    ""));
            in.skip(first == 0 ? 0 : 3);
        }
    }

    private void colon() {
        KeyCandidate key = liveCandidate(level);
        if (key == null) {
            openBlockHere(TokenType.BLOCK_MAPPING, "mapping values");
        } else {
            candidates.set(level, null);
            int index = key.tokenNumber() < taken ? queue.size() : head + key.tokenNumber() - taken;
            queue.add(index, new YamlToken(TokenType.KEY, key.line(), key.column(), ""));
            openBlock(
                    TokenType.BLOCK_MAPPING,
                    key.line(),
                    key.column(),
                    key.tokenNumber() < taken ? queue.size() : index);
        }
        indicator(TokenType.VALUE, key == null && !inFlow());
    }

    private void content(char first) {
        int line = in.line();
        int column = in.column();
        if ((first == '|' || first == '>') && !inFlow()) {
            dropCandidate();
            queue.add(new YamlToken(TokenType.QUOTED_SCALAR, line, column, scalars.block(indent)));
            keyMayStart = true;
            return;
        }
        if (first == '\t' || first == '|' || first == '>' || first == '%' || first == '@' || first == '`') {
            throw in.error("found character that cannot start any token");
        }
        noteCandidate();
        YamlToken token =
                switch (first) {
                    case '*' -> new YamlToken(TokenType.ALIAS, line, column, Tags.scanAnchor(in));
                    case '&' -> new YamlToken(TokenType.ANCHOR, line, column, Tags.scanAnchor(in));
                    case '!' -> new YamlToken(TokenType.TAG, line, column, Tags.scanTag(in));
                    case '\'', '"' -> new YamlToken(TokenType.QUOTED_SCALAR, line, column, scalars.quoted());
                    default -> new YamlToken(TokenType.PLAIN_SCALAR, line, column, scalars.plain(indent, inFlow()));
                };
        queue.add(token);
        keyMayStart = token.type() == TokenType.PLAIN_SCALAR && scalars.endedOnNewLine();
    }

    private void noteCandidate() {
        if (keyMayStart) {
            boolean required = !inFlow() && indent == in.column();
            replaceCandidate(
                    level,
                    new KeyCandidate(taken + queue.size() - head, in.offset(), in.line(), in.column(), required));
        }
    }

    private void indicator(TokenType type, boolean keyMayFollow) {
        queue.add(new YamlToken(type, in.line(), in.column(), ""));
        in.skip(1);
        keyMayStart = keyMayFollow;
    }

    private void openBlockHere(TokenType type, String what) {
        if (!inFlow() && !keyMayStart) {
            throw in.error(what + " are not allowed in this context");
        }
        openBlock(type, in.line(), in.column(), queue.size());
        dropCandidate();
    }

    private void openBlock(TokenType type, int line, int column, int index) {
        if (!inFlow() && indent < column) {
            outerIndents.push(indent);
            Budget.checkTextNesting(outerIndents.size());
            indent = column;
            queue.add(index, new YamlToken(type, line, column, ""));
        }
    }

    private void closeBlocksDeeperThan(int column) {
        while (!inFlow() && indent > column) {
            queue.add(new YamlToken(TokenType.BLOCK_END, in.line(), in.column(), ""));
            indent = outerIndents.pop();
        }
    }
}

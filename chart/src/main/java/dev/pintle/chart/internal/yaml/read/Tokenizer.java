package dev.pintle.chart.internal.yaml.read;

import dev.pintle.chart.internal.yaml.read.YamlToken.TokenType;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Adds to the written tokens those that layout implies: the start and end of each indented block, and the start of each
 * key. That a node is a key shows only at the colon after it, so a {@link KeySlot} goes in front of every node that
 * could be one. Tokens behind a slot are handed out once the slot is filled or given up.
 */
public final class Tokenizer {
    private static final int MAX_KEY_LENGTH = 1024;

    /** A place in the queue for the tokens that start a key. */
    private static final class KeySlot {
        final int offset;
        final int line;
        final int column;

        /** Whether the node stands at the indentation of its block, where it has to be a key. */
        final boolean required;

        boolean undecided = true;
        boolean queued = true;
        boolean isKey;
        boolean startsMapping;

        KeySlot(int offset, int line, int column, boolean required) {
            this.offset = offset;
            this.line = line;
            this.column = column;
            this.required = required;
        }

        /** A slot that cannot become a key, for where no node has been seen yet. */
        static KeySlot none() {
            KeySlot none = new KeySlot(-1, -1, -1, false);
            none.undecided = false;
            return none;
        }

        YamlToken token(TokenType type) {
            return new YamlToken(type, line, column, "");
        }
    }

    /** With its node, and the value that the node becomes. */
    private static final int BYTES_PER_TOKEN = 128;

    /** The bytes, and the scalars that are cut from them. */
    private static final int COPIES_OF_TEXT = 3;

    private final Cursor in;
    private final TokenScanner scanner;

    /** Holds {@link YamlToken}s and {@link KeySlot}s. */
    private final Deque<Object> queue = new ArrayDeque<>();

    private @Nullable YamlToken current;

    private final Deque<Integer> outerIndents = new ArrayDeque<>();
    private int indent = -1;
    private long taken;

    /** The latest slot outside each open bracket. */
    private final Deque<KeySlot> outerSlots = new ArrayDeque<>();

    private KeySlot slot = KeySlot.none();
    private boolean inFlow;
    private boolean keyMayStart = true;

    /** The slot of the last {@code []} or <code>{}</code>. Helm does not wait to see whether one is a key. */
    private KeySlot emptyCollection = slot;

    public Tokenizer(Cursor in) {
        this.in = in;
        scanner = new TokenScanner(in);
    }

    YamlToken peek() {
        if (current == null) {
            current = nextInQueue();
        }
        return current;
    }

    public YamlToken take() {
        Memory.need((double) ++taken * BYTES_PER_TOKEN + (double) COPIES_OF_TEXT * in.offset());
        YamlToken token = peek();
        current = null;
        return token;
    }

    private YamlToken nextInQueue() {
        while (true) {
            Object head = queue.pollFirst();
            if (head instanceof YamlToken token) {
                return token;
            } else if (head instanceof KeySlot first) {
                while (first != emptyCollection && mayBecomeKey(first)) {
                    readToken();
                }
                first.queued = false;
                if (first.startsMapping) {
                    queue.addFirst(first.token(TokenType.KEY));
                    return first.token(TokenType.BLOCK_MAPPING);
                } else if (first.isKey) {
                    return first.token(TokenType.KEY);
                }
            } else {
                readToken();
            }
        }
    }

    private void readToken() {
        keyMayStart |= scanner.skipToToken(inFlow, keyMayStart) && !inFlow;
        endBlocksDeeperThan(in.column());
        TokenType type = scanner.typeAhead(inFlow);
        boolean isBlockScalar = type == TokenType.QUOTED_SCALAR && scanner.atBlockScalar();
        boolean endsKey = type == TokenType.VALUE && mayBecomeKey(slot);
        switch (type) {
            case END_OF_STREAM, DIRECTIVE, DOCUMENT_START, DOCUMENT_END -> endDocument();
            case FLOW_SEQUENCE, FLOW_MAPPING -> enterBrackets();
            case FLOW_SEQUENCE_END -> leaveBrackets(TokenType.FLOW_SEQUENCE);
            case FLOW_MAPPING_END -> leaveBrackets(TokenType.FLOW_MAPPING);
            case BLOCK_ENTRY -> startEntry(TokenType.BLOCK_SEQUENCE, "block sequence entries");
            case KEY -> startEntry(TokenType.BLOCK_MAPPING, "mapping keys");
            case VALUE -> {
                if (endsKey) {
                    fillSlot();
                } else {
                    startEntry(TokenType.BLOCK_MAPPING, "mapping values");
                }
            }
            default -> {
                if (type == TokenType.FLOW_ENTRY || isBlockScalar) {
                    giveUp(slot);
                } else {
                    reserveSlot();
                }
            }
        }
        queue.add(scanner.read(type, indent, inFlow));
        keyMayStart = switch (type) {
            case FLOW_SEQUENCE, FLOW_MAPPING, FLOW_ENTRY, BLOCK_ENTRY -> true;
            case KEY, VALUE -> !inFlow && !endsKey;
            case PLAIN_SCALAR -> scanner.endedOnNewLine();
            default -> isBlockScalar;
        };
    }

    private void reserveSlot() {
        if (keyMayStart) {
            giveUp(slot);
            slot = new KeySlot(in.offset(), in.line(), in.column(), !inFlow && in.column() == indent);
            queue.add(slot);
        }
    }

    /** Gives the slot up if its node has outgrown a key, which must be short and on one line. */
    private boolean mayBecomeKey(KeySlot key) {
        if (key.undecided && (key.line < in.line() || isTooLong(key))) {
            giveUp(key);
        }
        return key.undecided;
    }

    private boolean isTooLong(KeySlot key) {
        return in.offset() - key.offset > MAX_KEY_LENGTH && GoString.runeCount(in.since(key.offset)) > MAX_KEY_LENGTH;
    }

    private void giveUp(KeySlot key) {
        if (key.undecided && key.required) {
            throw in.error("could not find expected ':'").causedAt(key.line, key.column);
        }
        key.undecided = false;
    }

    private void fillSlot() {
        slot.undecided = false;
        slot.isKey = true;
        slot.startsMapping = indentTo(slot.column);
        if (!slot.queued) {
            // An empty collection has been handed out already. Helm puts the start of its key after it.
            queue.add(slot.token(TokenType.KEY));
            if (slot.startsMapping) {
                queue.add(slot.token(TokenType.BLOCK_MAPPING));
            }
        }
    }

    private void enterBrackets() {
        reserveSlot();
        outerSlots.push(slot);
        inFlow = true;
        slot = KeySlot.none();
        Budget.checkTextNesting(outerSlots.size());
    }

    private void leaveBrackets(TokenType opener) {
        giveUp(slot);
        if (inFlow) {
            KeySlot inner = slot;
            slot = outerSlots.pop();
            inFlow = !outerSlots.isEmpty();
            if (queue.peekLast() instanceof YamlToken last && last.type() == opener) {
                emptyCollection = last.line() == slot.line && last.column() == slot.column ? slot : inner;
            }
        }
    }

    /** Prepares for a {@code -}, a {@code ?}, or a {@code :} that has no key. */
    private void startEntry(TokenType block, String what) {
        if (!inFlow && !keyMayStart) {
            throw in.error(what + " are not allowed in this context");
        } else if (indentTo(in.column())) {
            queue.add(new YamlToken(block, in.line(), in.column(), ""));
        }
        giveUp(slot);
    }

    /** Returns whether an entry at this column starts a block. */
    private boolean indentTo(int column) {
        if (inFlow || column <= indent) {
            return false;
        }
        outerIndents.push(indent);
        Budget.checkTextNesting(outerIndents.size());
        indent = column;
        return true;
    }

    private void endBlocksDeeperThan(int column) {
        while (indent > column && !inFlow) {
            queue.add(new YamlToken(TokenType.BLOCK_END, in.line(), in.column(), ""));
            indent = outerIndents.pop();
        }
    }

    private void endDocument() {
        if (in.atEnd()) {
            in.finish();
        }
        endBlocksDeeperThan(-1);
        giveUp(slot);
    }
}

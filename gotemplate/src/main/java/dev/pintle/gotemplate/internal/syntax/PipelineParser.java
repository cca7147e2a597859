package dev.pintle.gotemplate.internal.syntax;

import dev.pintle.gotemplate.internal.syntax.Expression.Command;
import dev.pintle.gotemplate.internal.syntax.Expression.Pipeline;
import dev.pintle.gotemplate.internal.syntax.Token.TokenType;
import dev.pintle.gotemplate.internal.text.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Parses the inside of actions, and keeps track of the variables in scope. */
final class PipelineParser {
    private final Tokens tokens;
    private final Predicate<String> isFunction;
    private final List<String> variables = new ArrayList<>(List.of("$"));

    PipelineParser(Tokens tokens, Predicate<String> isFunction) {
        this.tokens = tokens;
        this.isFunction = isFunction;
    }

    int openScope() {
        return variables.size();
    }

    void closeScope(int scope) {
        while (variables.size() > scope) {
            variables.remove(variables.size() - 1);
        }
    }

    /** Reads to the end of the action. The context names the construct in errors. */
    Pipeline action(String context) {
        return pipeline(context, TokenType.CLOSE);
    }

    private Pipeline pipeline(String context, TokenType closer) {
        int start = tokens.peek().start();
        List<String> declared = new ArrayList<>(0);
        boolean assigns = declarations(context, declared);
        if (!declared.isEmpty()) {
            variables.addAll(declared);
        }
        List<Command> commands = new ArrayList<>(2);
        while (tokens.peek().type() != closer) {
            Command command = command(context);
            if (!commands.isEmpty() && isConstant(command.head())) {
                throw tokens.error("non executable command in pipeline stage " + (commands.size() + 1));
            }
            commands.add(command);
            tokens.accept(TokenType.PIPE);
        }
        int end = tokens.end();
        tokens.take();
        if (commands.isEmpty()) {
            throw tokens.error("missing value for " + context);
        }
        return new Pipeline(start, end, List.copyOf(declared), assigns, List.copyOf(commands));
    }

    /** Collects the names before {@code :=} or {@code =}, and tells whether it was the latter. */
    private boolean declarations(String context, List<String> names) {
        while (tokens.peek().type() == TokenType.VARIABLE) {
            TokenType after = tokens.peekSecond().type();
            if (after != TokenType.ASSIGN && after != TokenType.DECLARE && after != TokenType.COMMA) {
                break;
            }
            names.add(tokens.text(tokens.take()));
            tokens.take();
            if (after != TokenType.COMMA) {
                return after == TokenType.ASSIGN;
            } else if (!context.equals("range") || names.size() > 1) {
                throw tokens.error("too many declarations in " + context);
            } else if (tokens.peek().type() != TokenType.VARIABLE
                    && tokens.peek().type() != TokenType.CLOSE) {
                throw tokens.error("range can only initialize variables");
            }
        }
        return false;
    }

    private Command command(String context) {
        int start = tokens.peek().start();
        Expression head = operand(context);
        List<Expression> arguments = new ArrayList<>(2);
        for (Token next = tokens.peek(); !endsCommand(next.type()); next = tokens.peek()) {
            if (!next.afterSpace()) {
                throw tokens.unexpected(next, "operand");
            }
            arguments.add(operand("operand"));
        }
        return new Command(start, tokens.end(), head, List.copyOf(arguments));
    }

    private static boolean endsCommand(TokenType type) {
        return type == TokenType.CLOSE || type == TokenType.RIGHT_PAREN || type == TokenType.PIPE;
    }

    private static boolean isConstant(Expression expression) {
        return expression instanceof Expression.Literal
                || expression instanceof Expression.Numeral
                || expression instanceof Expression.Dot;
    }

    private Expression operand(String context) {
        Token first = tokens.take();
        boolean onDot = first.type() == TokenType.FIELD;
        Expression receiver = onDot ? new Expression.Dot(first.start(), first.start()) : term(first, context);
        if (!onDot && !fieldFollows()) {
            return receiver;
        } else if (!onDot && isConstant(receiver)) {
            throw tokens.error("unexpected . after term " + Quoting.quote(tokens.text(first)));
        }
        List<String> names = new ArrayList<>(4);
        if (onDot) {
            names.add(tokens.fieldName(first));
        }
        // Go places a chain at its second link.
        int anchor = fieldFollows() ? tokens.peek().start() : first.start();
        while (fieldFollows()) {
            names.add(tokens.fieldName(tokens.take()));
        }
        return new Expression.Fields(first.start(), tokens.end(), anchor, receiver, List.copyOf(names));
    }

    private boolean fieldFollows() {
        Token next = tokens.peek();
        return next.type() == TokenType.FIELD && !next.afterSpace();
    }

    private Expression term(Token token, String context) {
        return switch (token.type()) {
            case DOT -> new Expression.Dot(token.start(), token.end());
            case STRING -> new Expression.Literal(token.start(), token.end(), tokens.unquote(token));
            case NUMBER -> NumberLiterals.number(token, tokens);
            case CHARACTER -> NumberLiterals.character(token, tokens);
            case VARIABLE -> variable(token);
            case WORD -> word(token, context);
            case LEFT_PAREN -> {
                tokens.enter();
                Pipeline inner = pipeline("parenthesized pipeline", TokenType.RIGHT_PAREN);
                tokens.leave();
                yield inner;
            }
            default -> throw tokens.unexpected(token, context);
        };
    }

    private Expression variable(Token token) {
        String name = tokens.text(token);
        if (variables.lastIndexOf(name) < 0) {
            throw tokens.error("undefined variable " + Quoting.quote(name));
        }
        return new Expression.Variable(token.start(), token.end(), name);
    }

    private Expression word(Token token, String context) {
        String word = tokens.text(token);
        if (word.equals("true") || word.equals("false") || word.equals("nil")) {
            return new Expression.Literal(
                    token.start(), token.end(), word.equals("nil") ? null : Boolean.valueOf(word));
        } else if (isFunction.test(word)) {
            return new Expression.Identifier(token.start(), token.end(), word);
        }
        throw tokens.isKeyword(token)
                ? tokens.unexpected(token, context)
                : tokens.error("function " + Quoting.quote(word) + " not defined");
    }
}

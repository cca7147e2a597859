package dev.pintle.gotemplate.internal.syntax;

import dev.pintle.gotemplate.internal.syntax.Expression.Pipeline;
import dev.pintle.gotemplate.internal.syntax.Token.TokenType;
import dev.pintle.gotemplate.internal.text.Quoting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Parses the block structure of a template: text, actions and the keywords that nest them. */
final class StatementParser {
    private enum Terminator {
        END("{{end}}"),
        ELSE("{{else}}"),
        END_OF_INPUT("EOF");

        private final String shown;

        Terminator(String shown) {
            this.shown = shown;
        }
    }

    private record Block(List<Statement> statements, Terminator terminator) {}

    private final Source source;
    private final Tokens tokens;
    private final Predicate<String> isFunction;
    private final Map<String, Template> templates = new HashMap<>();
    private PipelineParser pipelines;
    private int openLoops;

    StatementParser(Source source, Predicate<String> isFunction) {
        this.source = source;
        this.tokens = new Tokens(source);
        this.isFunction = isFunction;
        this.pipelines = new PipelineParser(tokens, isFunction);
    }

    TemplateFile parseFile() {
        List<Statement> body = endedBy(Terminator.END_OF_INPUT, block(true));
        boolean definesOwnName = templates.containsKey(source.name());
        define(source.name(), body);
        return new TemplateFile(source, Collections.unmodifiableMap(templates), definesOwnName, tokens.count());
    }

    private void define(String name, List<Statement> body) {
        Template template = new Template(name, source, body);
        Template earlier = templates.get(name);
        if (earlier == null || earlier.isBlank()) {
            templates.put(name, template);
        } else if (!template.isBlank()) {
            throw tokens.error("multiple definition of template " + Quoting.quote(name));
        }
    }

    private List<Statement> endedBy(Terminator expected, Block block) {
        if (block.terminator() != expected) {
            throw tokens.error("unexpected " + block.terminator().shown);
        }
        return block.statements();
    }

    /** After an {@code else}, the rest of that action is still to be read. */
    private Block block(boolean topLevel) {
        List<Statement> statements = new ArrayList<>();
        while (true) {
            Token token = tokens.take();
            if (token.type() == TokenType.END_OF_INPUT) {
                return new Block(List.copyOf(statements), Terminator.END_OF_INPUT);
            } else if (token.type() == TokenType.TEXT) {
                statements.add(new Statement.Text(token.start(), tokens.text(token)));
            } else if (!tokens.isKeyword(tokens.peek())) {
                statements.add(new Statement.Action(pipelines.action("command")));
            } else if (tokens.acceptWord("end")) {
                tokens.expect(TokenType.CLOSE, "end");
                return new Block(List.copyOf(statements), Terminator.END);
            } else if (tokens.acceptWord("else")) {
                return new Block(List.copyOf(statements), Terminator.ELSE);
            } else if (topLevel && tokens.acceptWord("define")) {
                String name = tokens.unquote(tokens.expect(TokenType.STRING, "define clause"));
                tokens.expect(TokenType.CLOSE, "define clause");
                definition(name, "define clause");
            } else {
                tokens.enter();
                statements.add(keywordStatement(tokens.take()));
                tokens.leave();
            }
        }
    }

    private Statement keywordStatement(Token keyword) {
        String word = tokens.text(keyword);
        return switch (word) {
            case "if", "with" -> branch(word);
            case "range" -> range();
            case "break" -> jump(Statement.Jump.BREAK, "{{break}}");
            case "continue" -> jump(Statement.Jump.CONTINUE, "{{continue}}");
            case "template", "block" -> invoke(word);
            default -> throw tokens.unexpected(keyword, "command");
        };
    }

    private Statement branch(String keyword) {
        int scope = pipelines.openScope();
        Pipeline test = pipelines.action(keyword);
        Block then = block(false);
        List<Statement> otherwise;
        if (then.terminator() == Terminator.ELSE && tokens.acceptWord(keyword)) {
            // `else if` and `else with` share the `end` of the branch that they continue.
            tokens.enter();
            otherwise = List.of(branch(keyword));
            tokens.leave();
        } else {
            otherwise = elseBlock(then);
        }
        pipelines.closeScope(scope);
        return new Statement.Branch(keyword.equals("with"), test, then.statements(), otherwise);
    }

    private Statement range() {
        int scope = pipelines.openScope();
        Pipeline over = pipelines.action("range");
        openLoops++;
        Block body = block(false);
        openLoops--;
        List<Statement> otherwise = elseBlock(body);
        pipelines.closeScope(scope);
        return new Statement.Range(over, body.statements(), otherwise);
    }

    private List<Statement> elseBlock(Block before) {
        if (before.terminator() != Terminator.ELSE) {
            endedBy(Terminator.END, before);
            return List.of();
        }
        tokens.expect(TokenType.CLOSE, tokens.isKeyword(tokens.peek()) ? "input" : "else");
        Block otherwise = block(false);
        if (otherwise.terminator() == Terminator.ELSE) {
            throw tokens.error("expected end; found {{else}}");
        }
        return endedBy(Terminator.END, otherwise);
    }

    private Statement jump(Statement.Jump jump, String shown) {
        tokens.expect(TokenType.CLOSE, shown);
        if (openLoops == 0) {
            throw tokens.error(shown + " outside {{range}}");
        }
        return jump;
    }

    private Statement invoke(String keyword) {
        String context = keyword + " clause";
        Token nameToken = tokens.expect(TokenType.STRING, context);
        String name = tokens.unquote(nameToken);
        boolean isBlock = keyword.equals("block");
        Pipeline data = !isBlock && tokens.accept(TokenType.CLOSE) ? null : pipelines.action(context);
        if (isBlock) {
            definition(name, context);
        }
        return new Statement.Invoke(nameToken.start(), data == null ? nameToken.end() : data.end(), name, data);
    }

    /** A definition sees neither the variables nor the loops around it. */
    private void definition(String name, String context) {
        PipelineParser outerPipelines = pipelines;
        int outerLoops = openLoops;
        pipelines = new PipelineParser(tokens, isFunction);
        openLoops = 0;
        Block body = block(false);
        if (body.terminator() == Terminator.ELSE) {
            throw tokens.error("unexpected {{else}} in " + context);
        }
        define(name, endedBy(Terminator.END, body));
        pipelines = outerPipelines;
        openLoops = outerLoops;
    }
}

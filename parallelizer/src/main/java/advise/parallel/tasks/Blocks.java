package advise.parallel.tasks;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Pragma;
import advise.c.syntax.Statement;
import advise.c.syntax.TokenRange;
import advise.parallel.Declined;
import advise.source.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What OpenMP demands of the statements under a directive, and what a function of their own would change in them. */
final class Blocks {
    private static final Pattern NEEDS_FRAME =
            Pattern.compile("(__builtin_)?(alloca.*|va_(start|end|copy)|frame_address|return_address)");

    private Blocks() {}

    /** Declines unless the statements can stand in a block that another function runs */
    static void require(List<Statement> statements, Host host) {
        obstacle(statements, host).ifPresent(reason -> {
            throw new Declined(reason);
        });
    }

    static Optional<String> obstacle(List<Statement> statements, Host host) {
        TokenRange range = Names.range(statements);
        if (host.code().syntax().tokens().pragmasIn(range).stream().anyMatch(Pragma::isOpenMp)) {
            return Optional.of("the code has OpenMP directives already");
        }
        if (host.text(statements).words().stream()
                .anyMatch(word -> word.directive().matches("if.*|el.*|endif|include"))) {
            return Optional.of("the code holds #if or #include lines");
        }
        return Names.all(statements, Node.class)
                .flatMap(node -> fault(node, range, host).map(what -> what + " at line " + host.line(node)).stream())
                .findFirst();
    }

    private static Optional<String> fault(Node node, TokenRange range, Host host) {
        if (leaves(node, range, host)) {
            return Optional.of("a jump would leave the tasks before they have ended");
        }
        if (isEntered(node, range, host)) {
            return Optional.of("a jump would enter the tasks");
        }
        return livesInFrame(node)
                ? Optional.of("a task would outlive, or not find, what the function's frame holds")
                : Optional.empty();
    }

    private static boolean leaves(Node node, TokenRange range, Host host) {
        if (node instanceof Statement.Break || node instanceof Statement.Continue) {
            return within(node, range, host)
                    .noneMatch(outer -> outer instanceof Statement.Loop
                            || (outer instanceof Statement.Switch && node instanceof Statement.Break));
        }
        if (node instanceof Statement.Goto jump) {
            return Nodes.all(host.function(), Statement.Label.class)
                    .noneMatch(target -> target.label().equals(jump.label()) && range.contains(target.first()));
        }
        return node instanceof Statement.Return || node instanceof Statement.ComputedGoto;
    }

    private static boolean isEntered(Node node, TokenRange range, Host host) {
        if (node instanceof Statement.Label target) {
            return Nodes.all(host.function(), Node.class)
                    .anyMatch(other -> other instanceof Expression.LabelAddress
                            || (other instanceof Statement.Goto jump
                                    && jump.label().equals(target.label())
                                    && !range.contains(jump.first())));
        }
        return node instanceof Statement.Labeled
                && within(node, range, host).noneMatch(Statement.Switch.class::isInstance);
    }

    private static Stream<Node> within(Node node, TokenRange range, Host host) {
        return Nodes.around(node, host.function()).stream().filter(outer -> range.contains(outer.first()));
    }

    private static boolean livesInFrame(Node node) {
        if (node instanceof Expression.Call call) {
            return call.function()
                    .filter(callee -> callee.returnsTwice()
                            || NEEDS_FRAME.matcher(callee.name()).matches())
                    .isPresent();
        }
        return node instanceof Expression.VaArg
                || node instanceof Statement.NestedFunction
                || (node instanceof Expression.CompoundLiteral literal && literal.type() instanceof CType.Array)
                || (node instanceof Expression.AddressOf address
                        && address.operand().unwrapped() instanceof Expression.CompoundLiteral);
    }
}

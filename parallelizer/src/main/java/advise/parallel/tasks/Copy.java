package advise.parallel.tasks;

import advise.c.syntax.Expression;
import advise.c.syntax.Pragma;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.findings.TaskGroup;
import advise.parallel.Context;
import advise.parallel.Declined;
import advise.source.Code;
import advise.source.Excerpt;
import advise.source.Nodes;
import advise.source.TextEdit;
import advise.source.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A function that will have a second body, which starts tasks or passes the depth on to those that do. */
final class Copy {
    private static final Pattern OWN_NAME = Pattern.compile("__(func|FUNCTION|PRETTY_FUNCTION)__");
    private static final Pattern DEFINITION = Pattern.compile("#\\s*(?:define|undef)\\s+(\\w+)");

    private final Host host;
    private final Signature signature;
    private final Excerpt body;
    private final List<Region> regions = new ArrayList<>();
    private OptionalInt cutoff = OptionalInt.empty();

    /** Declines if a second body would not mean the same */
    Copy(Host host) {
        this.host = host;
        signature = Signature.of(host);
        body = host.text(host.function().body());
        requireNoState();
        requireSameMacros();
        if (host.code().syntax().tokens().pragmasIn(host.function().range()).stream()
                .anyMatch(Pragma::isOpenMp)) {
            throw new Declined(host.name() + " has OpenMP directives already");
        }
    }

    Host host() {
        return host;
    }

    Signature signature() {
        return signature;
    }

    Excerpt body() {
        return body;
    }

    List<Region> regions() {
        return regions;
    }

    /** None for a function that only lies on the way of a recursion. */
    OptionalInt cutoff() {
        return cutoff;
    }

    /** Declines if the group cannot be written, or not beside those before it */
    void add(TaskGroup group, Context context) {
        Region region = Region.of(group, host, context);
        if (regions.stream()
                .map(Region::range)
                .anyMatch(other ->
                        other.first() <= region.range().last() && region.range().first() <= other.last())) {
            throw new Declined("it shares code with other tasks");
        }
        region.write(new Team(Optional.of("")), new Draft(host, List.of()));
        regions.add(region);
        cutoff = IntStream.concat(cutoff.stream(), group.cutoffDepth().stream()).max();
    }

    /** The calls of a function whose name and last parenthesis can be edited. Any other goes to the original. */
    List<Expression.Call> callsOf(Copy callee) {
        Code code = host.code();
        return Nodes.all(host.function(), Expression.Call.class)
                .filter(call -> call.callee() instanceof Expression.Name name
                        && name.symbol().equals(callee.host.function().symbol()))
                .filter(call -> code.isWritten(call.first()) && code.isWritten(call.last()))
                .toList();
    }

    /** The edits that keep {@code __func__} what it was. In a failed {@code assert}, it may name the copy. */
    List<TextEdit> ownName() {
        List<TextEdit> edits = new ArrayList<>();
        for (Expression.StringLiteral literal :
                Nodes.all(host.function(), Expression.StringLiteral.class).toList()) {
            if (!OWN_NAME.matcher(
                            host.code().syntax().tokens().get(literal.first()).text())
                    .matches()) {
                continue;
            }
            if (host.code().isWritten(literal.first())) {
                edits.add(host.text(literal).replace('"' + host.name() + '"'));
            } else if (!(host.parent(literal) instanceof Expression.Call call
                    && call.function()
                            .filter(callee -> callee.name().startsWith("__assert"))
                            .isPresent())) {
                throw new Declined("a macro at line " + host.line(literal)
                        + " uses the function's name, which a copy would change");
            }
        }
        return edits.stream().distinct().toList();
    }

    private void requireNoState() {
        for (Statement.Declarator declarator :
                Nodes.all(host.function(), Statement.Declarator.class).toList()) {
            if (declarator.symbol() instanceof Symbol.Variable variable
                    && variable.storage() != Symbol.Storage.AUTOMATIC
                    && variable.linkage() == Symbol.Linkage.NONE
                    && !variable.type().qualifiers().isConst()) {
                throw new Declined(
                        "the serial copy of " + host.name() + " would have a second static " + variable.name(),
                        "Make it const, or move it out of the function.");
            }
        }
    }

    /** The second body follows the first, and so starts with the macros that the first has left. */
    private void requireSameMacros() {
        Set<String> used = new HashSet<>();
        for (Words.Word word : host.text(host.function()).words()) {
            Matcher definition = DEFINITION.matcher(word.text());
            boolean defines = definition.lookingAt();
            if (word.directive().equals("include")
                    || (word.isDirective() && word.start() < body.start())
                    || (defines && used.contains(definition.group(1)))) {
                throw new Declined("the directive at line " + body.file().line(word.start())
                        + " would change a copy of " + host.name());
            }
            Pattern.compile("\\w+")
                    .matcher(word.text().substring(defines ? definition.end() : 0))
                    .results()
                    .forEach(name -> used.add(name.group()));
        }
    }
}

package advise.parallel.data;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.findings.Location;
import advise.parallel.Declined;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.profile.Access;
import advise.profile.Ref;
import advise.source.Nodes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The expression through which all of a loop's accesses to some data go, and which is the same in every iteration.
 *
 * @param uses where the body has it; none for a variable that only callees name
 * @param steps from its variable to it
 */
record Holder(
        Ref root, Symbol.Variable variable, List<String> steps, CType type, List<Expression> uses, List<Need> needs) {
    static Holder ofVariable(Symbol.Variable variable, Need need, LoopCode loop) {
        List<Expression> uses = chains(variable, loop).stream()
                .map(chain -> chain.links().get(0).expression())
                .toList();
        return new Holder(need.route().root(), variable, List.of(), variable.type(), uses, List.of(need));
    }

    /** The longest one for all of the data. */
    static Holder of(Symbol.Variable variable, Need need, LoopCode loop) {
        List<Chain> all = chains(variable, loop).stream()
                .filter(chain -> !isOnlyTested(chain.last().expression(), loop))
                .toList();
        List<Chain> covering =
                all.stream().filter(chain -> chain.covers(need.steps())).toList();
        Set<Integer> lines = covering.stream()
                .map(chain ->
                        loop.code().locate(chain.last().expression().first()).line())
                .collect(toSet());
        boolean seen = need.accesses().stream()
                .allMatch(access -> !need.route().handed()
                        && lines.contains(loop.reach()
                                .graph()
                                .program()
                                .site(access.site())
                                .place()
                                .line()));
        List<List<Chain.Link>> fixed = all.stream()
                .filter(chain -> covering.contains(chain) || (!seen && chain.leadsTo(need.steps())))
                .map(chain -> chain.fixed(need.steps(), loop.assigned()))
                .toList();
        if (need.route().inCallee() || fixed.isEmpty()) {
            return ofVariable(variable, need, loop);
        }
        List<Chain.Link> first = fixed.get(0);
        int common = (int) IntStream.range(0, first.size())
                .takeWhile(at -> fixed.stream()
                        .allMatch(links -> at < links.size() && isAlike(links.get(at), first.get(at), loop)))
                .count();
        return at(first.get(common - 1), variable, need, loop);
    }

    /** One for each cell that is reduced, where the loop uses other cells of the array otherwise. */
    static List<Holder> ofCells(Symbol.Variable variable, Need need, LoopCode loop) {
        List<Chain> all = chains(variable, loop);
        Map<String, Holder> cells = new LinkedHashMap<>();
        for (Access access : need.accesses()) {
            Location place = loop.context()
                    .project()
                    .locate(
                            access.site().unit(),
                            loop.reach().graph().program().site(access.site()).place());
            Chain.Link cell = all.stream()
                    .filter(chain -> loop.code()
                                    .locate(chain.last().expression().first())
                                    .equals(place)
                            && loop.code().isWritten(chain.last().expression().first()))
                    .filter(chain -> chain.last().expression().type().isArithmetic()
                            && chain.fixed(need.steps(), loop.assigned()).equals(chain.links()))
                    .map(Chain::last)
                    .findFirst()
                    .orElseThrow(() -> new Declined(
                            "only some elements of " + need.name() + " need a copy", Replicas.DECLARE_INSIDE));
            cells.computeIfAbsent(loop.spelling(cell.expression()), key -> at(cell, variable, need, loop));
        }
        return List.copyOf(cells.values());
    }

    private static List<Chain> chains(Symbol.Variable variable, LoopCode loop) {
        return Chain.in(loop.statement(), variable).stream()
                .filter(chain -> loop.own().contains(chain.last().expression().first()))
                .toList();
    }

    /** A test for null leads nowhere. */
    private static boolean isOnlyTested(Expression pointer, LoopCode loop) {
        Node parent = Nodes.around(pointer, loop.statement()).stream()
                .filter(node -> !(node instanceof Expression.Wrapper))
                .reduce((outer, inner) -> inner)
                .orElseThrow();
        return pointer.type() instanceof CType.Pointer
                && (parent instanceof Statement.If
                        || parent instanceof Expression.Unary
                        || (parent instanceof Expression.Binary test
                                && (test.operator().isLogical()
                                        || test.operator().isComparison())));
    }

    private static Holder at(Chain.Link link, Symbol.Variable variable, Need need, LoopCode loop) {
        List<Expression> uses = chains(variable, loop).stream()
                .flatMap(chain -> chain.links().stream())
                .filter(other -> isAlike(link, other, loop))
                .map(Chain.Link::expression)
                .toList();
        return new Holder(
                need.route().root(), variable, link.steps(), link.expression().type(), uses, List.of(need));
    }

    private static boolean isAlike(Chain.Link one, Chain.Link other, LoopCode loop) {
        return loop.spelling(one.expression()).equals(loop.spelling(other.expression()));
    }

    boolean isVariable() {
        return uses.isEmpty() || uses.get(0) instanceof Expression.Name;
    }

    Optional<Symbol.Variable> asVariable() {
        return Optional.of(variable).filter(found -> isVariable());
    }

    /** In tokens. */
    int length() {
        return isVariable() ? 0 : uses.get(0).last() - uses.get(0).first();
    }

    /** Whether the body takes the size, the type or the address of the whole array, in which a pointer would differ. */
    boolean isUsedWhole(LoopCode loop) {
        TokenRange body = loop.own();
        return isUsedWhole(stem(), loop.code().syntax().tokens().all().subList(body.first(), body.last() + 1));
    }

    static boolean isUsedWhole(String name, List<Token> tokens) {
        return Pattern.compile(
                        "(sizeof|typeof_*|[(,=] &) (\\( )*(\\w+ (\\.|->) )*" + Pattern.quote(name) + " (?!(\\) )*\\[)")
                .matcher(tokens.stream().map(Token::text).collect(joining(" ", "", " ")))
                .find();
    }

    /** Whether the other holder is this one, or is reached through it. */
    boolean holds(Holder other) {
        return isVariable()
                || uses.stream()
                        .anyMatch(use -> other.uses.stream()
                                .anyMatch(theirs -> theirs.first() <= use.first() && use.last() <= theirs.last()));
    }

    Holder serving(Holder other) {
        return new Holder(
                root,
                variable,
                steps,
                type,
                uses,
                Stream.concat(needs.stream(), other.needs.stream()).distinct().toList());
    }

    /** Whether just naming it follows a pointer or takes an element, which is safe only if the loop does so too. */
    boolean mayTrap() {
        return !isVariable()
                && Nodes.all(uses.get(0), Expression.class)
                        .anyMatch(part -> part instanceof Expression.Subscript
                                || part instanceof Expression.Dereference
                                || (part instanceof Expression.Member member && member.arrow()));
    }

    /** As the user wrote it, or as a macro gave it if that is only names. */
    String text(LoopCode loop) {
        if (isVariable()) {
            return variable.name();
        }
        return uses.stream()
                .filter(use -> loop.code().excerpt(use).isPresent())
                .map(loop::written)
                .findFirst()
                .or(() -> Optional.of(loop.spelling(uses.get(0)).replace(" ", ""))
                        .filter(names -> names.matches("\\*?(\\w|\\.|->)+")))
                .orElseThrow(() -> loop.inMacro(uses.get(0).first()));
    }

    /** The last name in it, to name a copy after. */
    String stem() {
        return steps.stream()
                .filter(step -> !step.equals(Route.DEREFERENCE))
                .reduce((outer, inner) -> inner)
                .orElse(variable.name());
    }

    void replace(String replacement, Draft draft) {
        new Renaming(this).to(replacement, draft);
    }
}

package advise.parallel.loops;

import static java.util.stream.Collectors.toSet;

import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.Tokens;
import advise.findings.Advice;
import advise.findings.Edit;
import advise.findings.Role;
import advise.parallel.Declined;
import advise.parallel.draft.Assigned;
import advise.parallel.draft.Counted;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.source.Nodes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Any other counted loop. Its own test first counts the iterations without running them, which is right whatever the
 * test converts or wraps. OpenMP then shares out their numbers, and each iteration computes its linear variables.
 */
final class Numbered implements Header {

    private final Draft draft;
    private final LoopCode loop;
    private final Expression test;
    private final Map<String, Optional<String>> steps = new LinkedHashMap<>();
    private final Set<String> copied;
    private final String number;
    /** An index whose last value nothing needs. */
    private final Optional<Symbol.Variable> unread;

    Numbered(Advice advice, Draft draft) {
        this.draft = draft;
        loop = draft.loop();
        test = loop.test();
        unread = Counted.of(loop.statement())
                .map(Counted::index)
                .filter(index -> advice.edits().stream().noneMatch(edit -> edit.kind() == Edit.Kind.INDEX_READ_AFTER)
                        && advice.clauses().stream()
                                .noneMatch(role -> role.name().equals(index.name()))
                        && loop.assigned().isUnaliased(index));
        Counted.of(loop.statement())
                .ifPresent(form -> steps.put(Tokens.readable(form.index().name()), Optional.empty()));
        Stream.concat(advice.edits().stream().flatMap(edit -> edit.roles().stream()), advice.clauses().stream())
                .filter(role -> role.role() == Role.LINEAR)
                .forEach(role -> steps.put(role.name(), role.step()));
        copied =
                advice.copies().stream().map(copy -> copy.roles().get(0).name()).collect(toSet());
        number = draft.fresh("trip");
    }

    static List<String> firstClause(LoopCode loop) {
        return loop.statement() instanceof Statement.For header && !(header.start() instanceof Statement.Empty)
                ? List.of(loop.written(header.start()))
                : List.of();
    }

    @Override
    public Set<String> computed() {
        return steps.keySet();
    }

    @Override
    public Optional<Counted> counted() {
        return Optional.empty();
    }

    @Override
    public Index index() {
        return new Index(number, 1);
    }

    @Override
    public void write() {
        List<Linear> all = steps.entrySet().stream()
                .map(entry -> Linear.of(entry.getKey(), entry.getValue(), loop))
                .toList();
        Predicate<Expression> isLinear = target ->
                all.stream().anyMatch(linear -> loop.spelling(linear.variable()).equals(loop.spelling(target)));
        if (!Assigned.targets(test).allMatch(isLinear)
                || Nodes.all(test, Expression.Name.class)
                        .anyMatch(name -> Assigned.assigns(loop.statement(), name.symbol()) && !isLinear.test(name))) {
            throw new Declined("its test uses what the body computes");
        }
        String count = draft.fresh("trips");
        draft.add(Slot.PRELUDE, firstClause(loop));
        List<String> moves = new ArrayList<>();
        for (Linear linear : all) {
            place(linear, count).ifPresent(moves::add);
        }
        draft.add(Slot.PRELUDE, "long " + number + ", " + count + " = 0;");
        moves.add(count + "++");
        String counting = String.join(", ", moves) + ";";
        boolean bottom = loop.statement() instanceof Statement.DoWhile;
        draft.add(Slot.PRELUDE, draft.under(bottom ? "do" : "while (" + loop.written(test) + ")", List.of(counting)));
        draft.add(Slot.PRELUDE, bottom ? List.of("while (" + loop.written(test) + ");") : List.of());

        draft.add(Slot.ENTRY, count + " > 0");
        draft.add(Slot.HEADER, "for (" + number + " = 0; " + number + " < " + count + "; " + number + "++)");
        keepThirdClause();
    }

    /** Sets the variable in each iteration and after the loop. Returns how the counting moves it, if the test needs that. */
    private Optional<String> place(Linear linear, String count) {
        String text = linear.text();
        Optional<Symbol.Variable> symbol = Assigned.variable(linear.variable());
        boolean hasCopy = copied.stream().anyMatch(name -> Linear.isNamed(linear.variable(), name, loop));
        String stem = text.replaceAll("\\[.*]", "").replaceAll(".*?(\\w+)\\W*$", "$1");
        String first = draft.fresh("first_" + stem);
        boolean tested = mentions(test, linear);
        Amount inTest = new Moves(linear.variable(), loop)
                .by(test)
                .orElseThrow(() -> new Declined("it is not plain how its test moves " + text));
        if (symbol.isEmpty() && !hasCopy) {
            throw new Declined("each thread needs its own " + text);
        }
        if (hasCopy
                || mentions(loop.statement().body(), linear)
                || !tested
                || thirdClause().stream().anyMatch(part -> mentions(part, linear))) {
            Amount lead = loop.statement() instanceof Statement.DoWhile ? Amount.ZERO : inTest;
            draft.add(
                    Slot.PRELUDE,
                    loop.scope().declare(symbol, text, linear.variable().type(), first) + " = " + text + ";");
            draft.add(
                    Slot.FIRST,
                    draft.inside(text) + " = "
                            + linear.step().times(number).plus(lead).after(first) + ";");
            draft.add(Slot.LOOP_CLAUSE, hasCopy ? List.of() : List.of("private(" + text + ")"));
            String last = text + " = " + linear.step().times(count).plus(lead).after(first) + ";";
            if (symbol.filter(variable ->
                            unread.equals(symbol) || loop.statement().range().contains(variable.token()))
                    .isEmpty()) {
                draft.add(
                        Slot.EPILOGUE, linear.step().isConstant() || tested ? last : "if (" + count + " > 0) " + last);
            }
        }
        return linear.step().plus(inTest.negated()).moving(text).filter(move -> tested);
    }

    private boolean mentions(Node node, Linear linear) {
        return Nodes.all(node, Expression.class)
                .anyMatch(part -> part.getClass() == linear.variable().getClass()
                        && loop.spelling(part).equals(loop.spelling(linear.variable())));
    }

    /** What the third clause does beside moving linear variables. */
    private List<Expression> thirdClause() {
        Optional<Expression> clause =
                loop.statement() instanceof Statement.For header ? header.step() : Optional.empty();
        return clause
                .filter(step -> !Assigned.targets(step)
                                .allMatch(target -> steps.keySet().stream()
                                        .anyMatch(name -> Linear.isNamed(target, name, loop)
                                                && (Assigned.variable(target).isPresent() || copied.contains(name))))
                        || Nodes.all(step, Expression.Call.class).findAny().isPresent())
                .stream()
                .toList();
    }

    private void keepThirdClause() {
        for (Expression clause : thirdClause()) {
            boolean hidden = Nodes.all(loop.statement().body(), Statement.Declarator.class)
                    .anyMatch(declarator -> Nodes.all(clause, Expression.Name.class)
                            .anyMatch(name -> name.symbol()
                                    .name()
                                    .equals(declarator.symbol().name())));
            if (hidden || !loop.continues().isEmpty()) {
                throw new Declined("its third clause does more than count", "Move that into the body.");
            }
            draft.add(Slot.LAST, loop.written(clause) + ";");
        }
    }
}

package advise.c.lower;

import static advise.model.Unit.NONE;

import advise.c.annotation.Claim;
import advise.c.annotation.Fault;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Types;
import advise.library.Effect;
import advise.library.LibraryFunction;
import advise.library.Operand;
import advise.model.Annotation;
import advise.model.Annotations;
import advise.model.Callee;
import advise.model.Contract;
import advise.model.Expr;
import advise.model.Loan;
import advise.model.Site;
import advise.model.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lowers a KILL or a SCRATCH, and the part of a call that its callee's contract adds. Each gets a row of hooks. */
record AnnotatedCalls(Body body) {
    Expr claim(Claim claim) {
        Optional<Fault> fault = claim.fault(Trees.hasEffects(claim.operand()));
        if (fault.isPresent()) {
            body.file.annotations.add(fault.get());
            return Values.NOTHING;
        }
        Expression operand = claim.operand();
        int index = body.calls.add(
                new Callee(Callee.Kind.LIBRARY, Annotations.STATEMENT, NONE),
                claim.call().first());
        body.file.annotations.add(index, claim.written(body.tokens));
        Expr pointer = body.withoutProbes(() -> body.values.value(operand));
        if (pointees().namesPartOfElement(operand)) {
            // Static analysis knows members, but would take one row or element for all of them.
            pointer = new Expr.Constant(Type.POINTER, "0");
        }
        Effect hook = claim.kind() == Annotation.Kind.KILL
                ? new Effect.Hook(
                        "killing",
                        List.of(
                                pointees().guarded(operand),
                                pointees().namedSize(operand).orElse("0")),
                        false)
                : new Effect.Hook("scratching", List.of(pointees().guarded(operand)), false);
        probe(claim.call(), index, List.of(hook));
        return new Expr.Invoke(Type.VOID, index, List.of(pointer));
    }

    /** A contract cannot speak of the pointers within a struct that is passed by value. */
    static boolean fitsContract(Expression.Call call) {
        return call.arguments().stream()
                .map(argument -> argument.type().decayed())
                .allMatch(type -> type instanceof CType.Pointer || !Pointees.mayHoldPointers(type));
    }

    void underContract(Expression.Call call, int index, Contract contract) {
        List<Loan> loans = IntStream.range(0, call.arguments().size())
                .filter(position -> isLent(call.arguments().get(position)))
                .mapToObj(position -> loan(call.arguments().get(position), position, contract))
                .toList();
        body.file.annotations.loans.put(index, loans);

        Callee callee = body.file.tables.calls.get(index).callee();
        boolean constructs = contract.has(Annotation.Kind.CONSTRUCTOR);
        List<String> operands = new ArrayList<>(List.of(
                terms(Map.of("traced", callee.kind() == Callee.Kind.TRACED, "constructs", constructs)),
                callee.kind() == Callee.Kind.EXTERNAL
                        ? "(void (*)(void))" + call.function().orElseThrow().name()
                        : "0",
                String.valueOf(loans.size())));
        loans.forEach(loan -> operands.addAll(operands(loan, call.arguments().get(loan.argument()), contract)));
        List<String> result = constructs || contract.has(Annotation.Kind.RETALIAS)
                ? List.of("(const void *)@result@", pointees().targetSize(call))
                : List.of("0", "0");
        probe(
                call,
                index,
                List.of(
                        new Effect.Hook("outside", List.of(), false),
                        new Effect.Hook("contract", operands, false),
                        new Effect.Hook("returned", result, true)));
    }

    private static boolean isLent(Expression argument) {
        return argument.type().decayed() instanceof CType.Pointer pointer
                && !(pointer.target() instanceof CType.Function)
                && !(argument.unwrapped() instanceof Expression.StringLiteral);
    }

    private Loan loan(Expression argument, int position, Contract contract) {
        Naming naming = Naming.ofPointee(argument);
        int read = body.site(Site.Kind.READ, naming, argument.first(), Types.VOID);
        int write = contract.writes(position) ? body.site(Site.Kind.WRITE, naming, argument.first(), Types.VOID) : NONE;
        boolean deep =
                Pointees.mayHoldPointers(Pointees.target(argument)) && !contract.has(Annotation.Kind.KILLS, position);
        return new Loan(position, read, write, deep);
    }

    private List<String> operands(Loan loan, Expression argument, Contract contract) {
        int position = loan.argument();
        return List.of(
                position + "u",
                terms(Map.of(
                        "reads", contract.reads(position),
                        "writes", contract.writes(position),
                        "kills", contract.has(Annotation.Kind.KILLS, position),
                        "aliased", contract.has(Annotation.Kind.RETALIAS, position),
                        "deep", loan.deep(),
                        "padded", Pointees.mayHavePadding(Pointees.target(argument)))),
                "@site " + loan.read() + "@",
                "(const void *)@" + position + "@",
                pointees().namedSize(argument).orElseGet(() -> "-" + pointees().targetSize(argument)));
    }

    private static String terms(Map<String, Boolean> terms) {
        return terms.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(term -> " | __advise_" + term.getKey())
                .sorted()
                .collect(Collectors.joining("", "0u", ""));
    }

    private void probe(Expression.Call call, int index, List<Effect> hooks) {
        List<Effect> effects = Stream.concat(
                        hooks.stream(), Stream.of(new Effect.Cost(new Operand("0", List.of()), false)))
                .toList();
        var row = new LibraryFunction(body.file.tables.calls.get(index).callee().name(), List.of(), true, effects);
        body.probe(new Probe.Modelled(call, index, row, Collections.nCopies(effects.size(), NONE), List.of()));
    }

    private Pointees pointees() {
        return new Pointees(body.tokens);
    }
}

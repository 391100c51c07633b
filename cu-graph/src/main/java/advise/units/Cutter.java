package advise.units;

import advise.flow.DefiniteAssignment;
import advise.flow.Expressions;
import advise.flow.FunctionGraph;
import advise.flow.LoopGraph;
import advise.flow.Step;
import advise.library.Effect;
import advise.library.LibraryFunction;
import advise.model.Block;
import advise.model.Callee;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Unit;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Cuts a region into pieces, and remembers which pieces evaluate each site and each call. */
final class Cutter {
    /** A piece whose work is not known yet. The weight is its part of the region's own work, in no fixed unit. */
    static final class Draft {
        final Piece.Kind kind;
        final int index;
        final int statement;
        final int block;
        final List<Expr> guards;
        final Set<Integer> reads = new TreeSet<>();
        final Set<Integer> writes = new TreeSet<>();
        final Set<Integer> sites = new TreeSet<>();
        final Set<Integer> calls = new TreeSet<>();
        final Set<Draft> operands = new LinkedHashSet<>();
        int id;

        double weight;
        /** The library call that it is, if that is the argument of a call. */
        int argument = Unit.NONE;

        Draft(Piece.Kind kind, int index, int statement, int block, List<Expr> guards) {
            this.kind = kind;
            this.index = index;
            this.statement = statement;
            this.block = block;
            this.guards = guards;
        }
    }

    private static final int DIVISION_WEIGHT = 12;

    private final Extents extents;
    private final FunctionGraph function;
    private final Ref region;
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<Integer, Draft> ofCalls = new HashMap<>();

    Cutter(Extents extents, FunctionGraph function, Ref region, Skeleton skeleton) {
        this.extents = extents;
        this.function = function;
        this.region = region;
        add(new Draft(Piece.Kind.HEAD, Unit.NONE, Unit.NONE, skeleton.order().get(0), List.of()));
        for (int vertex : skeleton.order()) {
            skeleton.innerLoop(vertex).ifPresentOrElse(loop -> cutLoop(vertex, loop), () -> cutBlock(vertex));
        }
    }

    List<Draft> drafts() {
        return drafts;
    }

    private void add(Draft draft) {
        draft.id = drafts.size();
        drafts.add(draft);
    }

    private void cutLoop(int header, LoopGraph loop) {
        var draft = new Draft(Piece.Kind.LOOP, loop.region(), Unit.NONE, header, List.of());
        if (loop.loop().hasSideEntry()) {
            loop.steps()
                    .flatMap(Step::walk)
                    .filter(Expr.Scalar.class::isInstance)
                    .forEach(scalar -> draft.reads.add(Expressions.variable(scalar)));
        } else {
            draft.reads.addAll(
                    new DefiniteAssignment(loop, inner -> false).exposedReads().keySet());
        }
        loop.assigned()
                .filter(variable -> !loop.declares(variable)
                        && !function.unit().variables().get(variable).inMemory())
                .forEach(draft.writes::add);
        add(draft);
    }

    private void cutBlock(int index) {
        Block block = function.block(index);
        List<Step> steps = Step.of(block);
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            Instruction instruction =
                    i < block.instructions().size() ? block.instructions().get(i) : null;
            if (instruction instanceof Instruction.Declare) {
                continue;
            }
            var draft = new Draft(Piece.Kind.STEP, Unit.NONE, step.statement(), index, List.of());
            step.evaluates().forEach(expr -> collect(expr, draft, List.of(), List.of()));
            if (instruction instanceof Instruction.Assign assign) {
                store(assign, draft);
            }
            add(draft);
        }
    }

    private static void store(Instruction.Assign assign, Draft draft) {
        draft.weight++;
        if (assign.target() instanceof Expr.Memory memory) {
            draft.sites.add(memory.site());
        } else if (assign.target() instanceof Expr.Scalar scalar) {
            draft.writes.add(scalar.variable());
        }
    }

    /** {@code tests} decide whether the expression is evaluated, and {@code arms} are the operands that they choose. */
    private void collect(Expr expr, Draft owner, List<Expr> tests, List<Expr> arms) {
        if (expr instanceof Expr.Invoke invoke && !isLibrary(invoke)) {
            owner.operands.add(cutCall(invoke, owner, tests, arms));
            return;
        }
        if (expr instanceof Expr.Invoke invoke
                && owner.kind == Piece.Kind.CALL
                && keepsOrder(invoke)
                && tests.isEmpty()) {
            // As in transform(getchar()): the order of the input need not bind the call that uses it.
            var argument = new Draft(Piece.Kind.STEP, Unit.NONE, owner.statement, owner.block, arms);
            argument.argument = invoke.call();
            collect(invoke, argument, tests, arms);
            add(argument);
            owner.operands.add(argument);
            return;
        }
        note(expr, owner);
        boolean chooses = Stream.of(Operator.AND, Operator.OR, Operator.SELECT)
                .anyMatch(operator -> Expressions.is(expr, operator));
        List<Expr> operands = expr.operands();
        for (int i = 0; i < operands.size(); i++) {
            boolean guarded = chooses && i > 0;
            collect(
                    operands.get(i),
                    owner,
                    guarded ? with(tests, operands.get(0)) : tests,
                    guarded ? with(arms, operands.get(i)) : arms);
        }
    }

    private Draft cutCall(Expr.Invoke invoke, Draft user, List<Expr> tests, List<Expr> arms) {
        Draft known = ofCalls.get(invoke.call());
        if (known != null) {
            return known;
        }
        var call = new Draft(Piece.Kind.CALL, invoke.call(), user.statement, user.block, arms);
        ofCalls.put(invoke.call(), call);
        call.calls.add(invoke.call());
        tests.forEach(test -> collect(test, call, List.of(), List.of()));
        call.weight = 1;
        invoke.operands().forEach(operand -> collect(operand, call, tests, arms));
        add(call);
        return call;
    }

    private void note(Expr expr, Draft owner) {
        if (expr instanceof Expr.Scalar scalar) {
            owner.reads.add(scalar.variable());
        } else if (expr instanceof Expr.Memory memory) {
            owner.sites.add(memory.site());
            owner.weight++;
        } else if (expr instanceof Expr.Invoke invoke) {
            owner.calls.add(invoke.call());
            owner.weight += fixedCost(invoke);
        } else if (expr instanceof Expr.Operation operation && operation.operator() != Operator.CONVERT) {
            boolean divides = operation.operator() == Operator.DIVIDE || operation.operator() == Operator.REMAINDER;
            owner.weight += divides ? DIVISION_WEIGHT : 1;
        }
    }

    /** Weights count operations, of which a processor does about two in a cycle. */
    private double fixedCost(Expr.Invoke invoke) {
        return 2 * model(invoke).map(LibraryEffects::fixedCycles).orElse(0.0);
    }

    private boolean keepsOrder(Expr.Invoke invoke) {
        return model(invoke).stream()
                .flatMap(row -> row.effects().stream())
                .anyMatch(effect -> effect instanceof Effect.State || effect instanceof Effect.Flag);
    }

    private Optional<LibraryFunction> model(Expr.Invoke invoke) {
        return extents.calls().model(region.sibling(invoke.call()));
    }

    private boolean isLibrary(Expr.Invoke invoke) {
        return function.unit().calls().get(invoke.call()).callee().kind() == Callee.Kind.LIBRARY;
    }

    private static List<Expr> with(List<Expr> list, Expr last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}

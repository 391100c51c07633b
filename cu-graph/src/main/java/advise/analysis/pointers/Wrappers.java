package advise.analysis.pointers;

import advise.flow.CallGraph;
import advise.flow.Step;
import advise.library.Effect;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Region;
import advise.model.Type;
import advise.profile.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Picks the functions that are analysed anew for each call: small ones that allocate, themselves or through others like
 * them, and can hand the memory out. Any choice is sound; this one tells apart what {@code xmalloc} and its users make.
 */
final class Wrappers {
    /** In steps, with the wrappers that it calls. */
    private static final int LARGEST = 300;

    private static final int DEEPEST = 6;
    private static final int BUDGET = 15_000;

    private final CallGraph calls;
    /** 0 for a function that is no wrapper. */
    private final Map<Ref, Integer> sizes = new HashMap<>();

    private int spent;

    Wrappers(CallGraph calls) {
        this.calls = calls;
    }

    /** Whether to copy a function for a call that was reached through the calls in the context. */
    boolean grantCopy(Ref function, Ref call, List<Ref> context) {
        if (size(function) == 0 || context.size() >= DEEPEST || context.contains(call) || spent > BUDGET) {
            return false;
        }
        spent += steps(function).size();
        return true;
    }

    private int size(Ref function) {
        Integer known = sizes.putIfAbsent(function, 0);
        if (known != null) {
            return known;
        }
        List<Step> steps = steps(function);
        if (steps.size() > LARGEST || !handsOutPointers(function, steps)) {
            return 0;
        }
        int allocating = steps.stream()
                .flatMap(Step::walk)
                .mapToInt(part ->
                        part instanceof Expr.Invoke invoke ? weight(function.sibling(invoke.call()), invoke) : 0)
                .sum();
        int size = allocating == 0 || allocating + steps.size() > LARGEST ? 0 : allocating + steps.size();
        sizes.put(function, size);
        return size;
    }

    private int weight(Ref call, Expr.Invoke invoke) {
        boolean allocates = calls.model(call).stream()
                        .flatMap(row -> row.effects().stream())
                        .anyMatch(effect -> effect instanceof Effect.Allocate || effect instanceof Effect.Move)
                || (calls.definitions(call).isEmpty() && calls.model(call).isEmpty() && invoke.type() == Type.POINTER);
        return allocates
                ? 1
                : calls.definitions(call).stream().mapToInt(this::size).sum();
    }

    private boolean handsOutPointers(Ref function, List<Step> steps) {
        var model = (Region.Function) calls.program().region(function);
        Stream<Type> results = model.blocks().stream()
                .flatMap(block -> block.instructions().stream())
                .flatMap(instruction -> instruction instanceof Instruction.Return exit
                        ? Stream.ofNullable(exit.value())
                        : Stream.empty())
                .map(Expr::type);
        Stream<Type> parameters = model.parameters().stream()
                .map(parameter ->
                        calls.program().variable(function.sibling(parameter)).type());
        return !steps.isEmpty()
                && Stream.concat(results, parameters).anyMatch(type -> type == Type.POINTER || type == Type.RECORD);
    }

    private List<Step> steps(Ref function) {
        return ((Region.Function) calls.program().region(function))
                .blocks().stream().flatMap(block -> Step.of(block).stream()).toList();
    }
}

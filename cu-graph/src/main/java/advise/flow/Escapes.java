package advise.flow;

import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Where a function lets the address of a variable outlive the expression that takes it. */
public final class Escapes {
    private final Values values;
    private final Map<Integer, Set<Integer>> blocksByVariable = new HashMap<>();

    public Escapes(FunctionGraph function, Stretches stretches, Values values) {
        this.values = values;
        for (int block : function.blocks()) {
            stretches.of(block).stream()
                    .flatMap(this::kept)
                    .flatMap(Escapes::pointees)
                    .forEach(variable -> blocksByVariable
                            .computeIfAbsent(variable, key -> new HashSet<>())
                            .add(block));
        }
    }

    /** The blocks that may leave a pointer to the variable behind. */
    public Set<Integer> of(int variable) {
        return blocksByVariable.getOrDefault(variable, Set.of());
    }

    private Stream<Expr> kept(Stretch stretch) {
        List<Expr> assigned =
                stretch.assignments().stream().map(Instruction.Assign::value).toList();
        Stream<Expr> passed = Stream.concat(assigned.stream(), stretch.otherUses().stream())
                .flatMap(Expr::walk)
                .filter(expr -> values.may(expr, CallGraph.Trait.KEEPS_POINTERS))
                .flatMap(call -> call.operands().stream());
        return Stream.concat(assigned.stream(), passed);
    }

    /** The variables whose addresses may be part of a value. */
    private static Stream<Integer> pointees(Expr expr) {
        if (expr instanceof Expr.AddressOf address) {
            return Stream.of(address.variable());
        }
        boolean opaque = expr instanceof Expr.Memory
                || (expr instanceof Expr.Invoke && expr.type() != Type.POINTER && expr.type() != Type.RECORD);
        return opaque ? Stream.empty() : expr.operands().stream().flatMap(Escapes::pointees);
    }
}

package advise.flow;

import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The members of a struct variable that an iteration is sure to have stored. A store to a bit-field also reads its
 * neighbours, so the runs show a flow between iterations even where each fills the struct anew; the code can tell.
 */
public final class MemberStores implements Analysis<Set<Expr>> {
    private final LoopGraph loop;
    private final Expr address;
    private final Set<Expr> stored;
    private boolean usedTooEarly;

    private MemberStores(LoopGraph loop, int variable) {
        this.loop = loop;
        address = new Expr.AddressOf(variable);
        stored = stores().map(store -> store.target().operands().get(0)).collect(Collectors.toSet());
    }

    /**
     * Whether the loop stores bit-fields of the variable, and every iteration stores all the members that any does
     * before it uses them.
     *
     * @param writes the sites that wrote to the variable, which must all be stores to its own members
     */
    public static boolean refillsBitFields(LoopGraph loop, int variable, Set<Integer> writes) {
        var members = new MemberStores(loop, variable);
        return members.stores().anyMatch(MemberStores::keepsNeighbours)
                && members.stores()
                        .map(store -> ((Expr.Memory) store.target()).site())
                        .toList()
                        .containsAll(writes)
                && loop.afterIteration(members).filter(members.stored::equals).isPresent()
                && !members.usedTooEarly;
    }

    private Stream<Instruction.Assign> stores() {
        return loop.blocks().stream()
                .flatMap(block -> loop.function().block(block).instructions().stream())
                .filter(this::isStore)
                .map(Instruction.Assign.class::cast);
    }

    private boolean isStore(Instruction instruction) {
        return instruction instanceof Instruction.Assign assign
                && assign.target() instanceof Expr.Memory memory
                && isMember(memory.address());
    }

    private boolean isMember(Expr place) {
        return place instanceof Expr.Member member && (member.base().equals(address) || isMember(member.base()));
    }

    /** A plain store to a bit-field, whose value is a function of the old bytes and of the new field. */
    private static boolean keepsNeighbours(Instruction.Assign store) {
        List<Expr> operands = store.value().operands();
        return store.target().type() == Type.OTHER
                && Expressions.is(store.value(), Operator.OTHER)
                && operands.size() == 2
                && operands.get(0) instanceof Expr.Memory old
                && old.operands().equals(store.target().operands());
    }

    private boolean isReady(Expr expr, Set<Expr> done) {
        if (expr instanceof Expr.Memory memory && done.contains(memory.address())) {
            return true;
        }
        return expr.equals(address)
                ? done.equals(stored)
                : expr.operands().stream().allMatch(operand -> isReady(operand, done));
    }

    @Override
    public Set<Expr> boundary() {
        return Set.of();
    }

    @Override
    public Set<Expr> meet(Set<Expr> one, Set<Expr> other) {
        return one.stream().filter(other::contains).collect(Collectors.toSet());
    }

    @Override
    public Set<Expr> transfer(int index, Set<Expr> before) {
        Set<Expr> done = new HashSet<>(before);
        Block block = loop.function().block(index);
        for (Instruction instruction : block.instructions()) {
            if (isStore(instruction) && instruction instanceof Instruction.Assign store) {
                usedTooEarly |= !isReady(
                        keepsNeighbours(store) ? store.value().operands().get(1) : store.value(), done);
                done.addAll(store.target().operands());
            } else {
                usedTooEarly |= !Step.of(instruction).evaluates().stream().allMatch(expr -> isReady(expr, done));
            }
        }
        Block.Branch branch = block.branch();
        usedTooEarly |= branch != null && !isReady(branch.value(), done);
        return done;
    }
}

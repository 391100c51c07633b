package advise.flow;

import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A function's blocks as {@link Stretch}es, so that an idiom looks the same however it is spread over statements.
 *
 * <p>{@code if (c) x = e;} first becomes {@code x = c ? e : x} in the block of the test. A stretch then runs up to the
 * next store or call with effects, so all its reads see one state of memory.
 */
public final class Stretches {
    /** Substitution can double a value at each step; a stretch ends at a value with more nodes than this. */
    private static final int LARGEST_VALUE = 200;

    private final FunctionGraph function;
    private final Liveness liveness;
    private final Values values;
    private final Map<Integer, List<Stretch>> ofBlocks = new HashMap<>();

    public Stretches(FunctionGraph function, Liveness liveness, Values values) {
        this.function = function;
        this.liveness = liveness;
        this.values = values;
    }

    public List<Stretch> of(int block) {
        return ofBlocks.computeIfAbsent(block, this::build);
    }

    public Stream<Stretch> of(Collection<Integer> blocks) {
        return blocks.stream().flatMap(block -> of(block).stream());
    }

    public Stream<Instruction.Assign> assignments(Collection<Integer> blocks) {
        return of(blocks).flatMap(stretch -> stretch.assignments().stream());
    }

    private List<Stretch> build(int index) {
        List<Integer> before = function.predecessors(index);
        if (before.size() == 1
                && GuardedAssignment.at(function, before.get(0))
                        .filter(guarded -> guarded.arm() == index)
                        .isPresent()) {
            return List.of();
        }
        Block block = function.block(index);
        List<Instruction> code = new ArrayList<>(block.instructions());
        Optional<GuardedAssignment> guarded = GuardedAssignment.at(function, index);
        Block.Branch branch = block.branch();
        if (guarded.isPresent()) {
            code.add(guarded.get().asSelection());
            return split(code, liveness.atStart(guarded.get().join()));
        }
        if (branch != null) {
            code.add(new Instruction.Evaluate(branch.statement(), branch.value()));
        }
        return split(code, liveness.atEnd(index));
    }

    private List<Stretch> split(List<Instruction> code, BitSet liveAtEnd) {
        Deque<Draft> drafts = new ArrayDeque<>(List.of(new Draft()));
        for (Instruction instruction : code) {
            if (drafts.getFirst().ended) {
                drafts.push(new Draft());
            }
            drafts.getFirst().add(instruction);
        }
        Deque<Stretch> stretches = new ArrayDeque<>();
        BitSet live = liveAtEnd;
        for (Draft lastToFirst : drafts) {
            stretches.push(lastToFirst.finish(live));
            live = Liveness.before(lastToFirst.steps, live);
        }
        return List.copyOf(stretches);
    }

    /** A stretch whose end, and so whose live variables, are not known yet. */
    private final class Draft {
        private final List<Step> steps = new ArrayList<>();
        private final Map<Integer, Expr> current = new HashMap<>();
        private final Map<Expr, Instruction.Assign> assignments = new LinkedHashMap<>();
        private final List<Expr> otherUses = new ArrayList<>();
        private boolean ended;

        void add(Instruction instruction) {
            Step step = Step.of(instruction);
            steps.add(step);
            ended = step.evaluates().stream().anyMatch(values::hasEffects);
            if (instruction instanceof Instruction.Assign assign) {
                assign(assign);
            } else {
                step.evaluates().forEach(expr -> otherUses.add(Expressions.substitute(expr, current)));
            }
        }

        private void assign(Instruction.Assign assign) {
            Expr target = Expressions.mapOperands(assign.target(), address -> Expressions.substitute(address, current));
            Expr value = Expressions.substitute(assign.value(), current);
            assignments.put(target, new Instruction.Assign(assign.statement(), target, value));
            if (target instanceof Expr.Scalar scalar) {
                current.put(scalar.variable(), value);
            }
            ended |= target instanceof Expr.Memory || value.walk().count() > LARGEST_VALUE;
        }

        Stretch finish(BitSet live) {
            List<Instruction.Assign> kept = new ArrayList<>();
            for (Instruction.Assign assignment : assignments.values()) {
                if (!(assignment.target() instanceof Expr.Scalar scalar) || live.get(scalar.variable())) {
                    kept.add(assignment);
                } else if (values.hasEffects(assignment.value())) {
                    otherUses.add(assignment.value());
                }
            }
            return new Stretch(List.copyOf(kept), List.copyOf(otherUses));
        }
    }
}

package advise.jvm.lower;

import static java.util.Objects.requireNonNull;

import advise.jvm.bytecode.BasicBlock;
import advise.jvm.bytecode.ControlFlow;
import advise.jvm.bytecode.NaturalLoop;
import advise.model.Unit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The model of a class, and what tracing it takes.
 *
 * @param shapes by region, as {@code advise_trace.h} numbers them
 * @param throwCalls by region, the call that stands for an exception that leaves it
 * @param unknownCalls by call, the one that stands for unknown code which it leads to
 * @param births by site, the call that counts as having made an object which the site is the first to touch
 */
public record LoweredClass(
        Unit unit,
        List<Routine> routines,
        List<Integer> shapes,
        List<Integer> throwCalls,
        List<Integer> unknownCalls,
        List<Integer> births) {

    /**
     * One traced method.
     *
     * @param framed whether it has anything to report but counts
     * @param rows the loops that report their accesses in rows
     * @param counters the blocks that start with a counter
     * @param tests the blocks from which leaving the innermost loop means that its test has failed
     * @param superCall in a constructor, the call that initializes {@code this}
     * @param settled in a class initializer, a read of each static field that may change later
     */
    public record Routine(
            MethodNode method,
            ControlFlow flow,
            int region,
            boolean framed,
            Map<NaturalLoop, Integer> loops,
            Map<NaturalLoop, Rows> rows,
            int entryCounter,
            Map<BasicBlock, Integer> counters,
            Set<BasicBlock> tests,
            List<Probe> probes,
            Optional<AbstractInsnNode> superCall,
            Optional<Settled> settled) {

        /** The innermost of these loops, or the method. */
        public int regionOf(List<NaturalLoop> nest) {
            return nest.isEmpty() ? region : requireNonNull(loops.get(nest.get(0)));
        }
    }

    /** What a class initializer reads as it ends: the objects that it made, and the static fields. */
    public record Settled(int site, List<Probe.StaticField> fields) {}
}

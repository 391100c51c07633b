package advise.jvm.bytecode;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the natural loops of a method, by the dominators of Cooper, Harvey and Kennedy. */
final class Loops {
    private final List<BasicBlock> blocks;
    private final int[] rank;
    private final int[] dominator;

    /** Takes the reachable blocks in reverse postorder, and how many blocks there are in all. */
    private Loops(List<BasicBlock> blocks, int count) {
        this.blocks = blocks;
        rank = new int[count];
        dominator = new int[blocks.size()];
        IntStream.range(0, blocks.size()).forEach(position -> rank[blocks.get(position).index] = position);
        findDominators();
    }

    /** The loops, each after those around it. Every block learns its innermost one. */
    static List<NaturalLoop> find(List<BasicBlock> reversePostorder, int count) {
        var finder = new Loops(reversePostorder, count);
        List<NaturalLoop> loops = new ArrayList<>();
        for (BasicBlock header : reversePostorder) {
            List<BasicBlock> latches = header.predecessors.stream()
                    .filter(from -> finder.rank[from.index] >= finder.rank[header.index])
                    .toList();
            if (!latches.isEmpty()) {
                loops.add(finder.enter(header, finder.body(header, latches)));
            }
        }
        return loops;
    }

    private void findDominators() {
        Arrays.fill(dominator, 1, dominator.length, -1);
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int block = 1; block < dominator.length; block++) {
                int common = -1;
                for (BasicBlock from : blocks.get(block).predecessors) {
                    int other = rank[from.index];
                    common = dominator[other] < 0 ? common : common < 0 ? other : meet(common, other);
                }
                changed |= dominator[block] != common;
                dominator[block] = common;
            }
        }
    }

    private int meet(int one, int other) {
        int low = Math.min(one, other);
        int high = Math.max(one, other);
        while (low != high) {
            int up = dominator[high];
            high = Math.max(low, up);
            low = Math.min(low, up);
        }
        return low;
    }

    private boolean dominates(BasicBlock one, BasicBlock other) {
        return meet(rank[one.index], rank[other.index]) == rank[one.index];
    }

    private BitSet body(BasicBlock header, List<BasicBlock> latches) {
        if (!latches.stream().allMatch(latch -> dominates(header, latch))) {
            throw new Untraceable("it has a loop with two entries");
        }
        var body = new BitSet();
        body.set(header.index);
        Deque<BasicBlock> work = new ArrayDeque<>(latches);
        while (!work.isEmpty()) {
            BasicBlock block = work.pop();
            if (!body.get(block.index)) {
                body.set(block.index);
                work.addAll(block.predecessors);
            }
        }
        addDeadEnds(header, body);
        return body;
    }

    /** Code that ends in a break, a return or a throw never comes back to the header, but the source has it in the loop. */
    private void addDeadEnds(BasicBlock header, BitSet body) {
        int first = body.nextSetBit(0);
        int end = body.length();
        List<BasicBlock> ends = blocks.stream()
                .filter(block -> block.index > first && block.index < end && !body.get(block.index))
                .filter(block -> dominates(header, block))
                .collect(Collectors.toCollection(ArrayList::new));
        ends.forEach(block -> body.set(block.index));
        while (ends.removeIf(block -> dropIfEntered(block, body))) {
            // What follows a dropped block is now entered from outside too.
        }
    }

    private static boolean dropIfEntered(BasicBlock block, BitSet body) {
        boolean entered = block.predecessors.stream().anyMatch(from -> !body.get(from.index));
        body.set(block.index, !entered);
        return entered;
    }

    private NaturalLoop enter(BasicBlock header, BitSet body) {
        var loop = new NaturalLoop(header, body);
        List<NaturalLoop> outer = header.loops();
        loop.placeIn(outer);
        for (BasicBlock block : blocks) {
            if (loop.holds(block) && !block.loops().equals(outer)) {
                throw new Untraceable("its loops overlap");
            } else if (loop.holds(block)) {
                block.loop = loop;
            }
        }
        return loop;
    }
}

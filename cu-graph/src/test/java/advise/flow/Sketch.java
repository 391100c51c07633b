package advise.flow;

import advise.model.Annotations;
import advise.model.Block;
import advise.model.Compilation;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Linkage;
import advise.model.Place;
import advise.model.Region;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A function drawn as text, for tests: an entry block, one loop, and the block after it.
 *
 * <p>Each block of the loop is {@code "steps > successors"}. A step {@code ra} reads the variable {@code a}, and {@code
 * wa} assigns it; {@code ?a} branches on it. The header is block 1, and the block after the loop comes last.
 */
final class Sketch {
    static final int LOOP = 1;
    private static final Place PLACE = new Place(0, 1, 1);

    private Sketch() {}

    static Unit of(String afterLoop, List<String> loop) {
        List<Block> blocks = new ArrayList<>(List.of(block(0, "> 1")));
        loop.forEach(text -> blocks.add(block(LOOP, text)));
        blocks.add(block(0, afterLoop + " >"));
        List<Variable> variables = Stream.of("a", "b", "c")
                .map(name -> new Variable(name, PLACE, Type.I32, Variable.Storage.LOCAL, 0, false, false, false, false))
                .toList();
        List<Region> regions = List.of(
                new Region.Function("f", PLACE, PLACE, true, List.of(), blocks),
                new Region.Loop(Region.Form.WHILE, PLACE, PLACE, 0, 0, 1, 1, List.of(), List.of()));
        var compilation = new Compilation("f.c", "/", List.of());
        return new Unit(
                compilation,
                List.of(),
                variables,
                regions,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Linkage.NONE,
                Annotations.NONE);
    }

    private static Block block(int region, String text) {
        String[] halves = text.split(">", -1);
        List<Instruction> steps = words(halves[0])
                .filter(step -> !step.startsWith("?"))
                .map(Sketch::instruction)
                .toList();
        Block.Branch branch = words(halves[0])
                .filter(step -> step.startsWith("?"))
                .map(step -> new Block.Branch(0, variable(step), true))
                .findFirst()
                .orElse(null);
        return new Block(
                region, 0, steps, branch, words(halves[1]).map(Integer::valueOf).toList());
    }

    private static Expr variable(String step) {
        return new Expr.Scalar(Type.I32, step.charAt(1) - 'a');
    }

    private static Instruction instruction(String step) {
        Expr variable = variable(step);
        return step.charAt(0) == 'r'
                ? new Instruction.Evaluate(0, variable)
                : new Instruction.Assign(0, variable, new Expr.Constant(Type.I32, "0"));
    }

    static Stream<String> words(String text) {
        return Arrays.stream(text.split(" ")).filter(word -> !word.isEmpty());
    }
}

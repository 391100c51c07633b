package advise.flow;

import static org.assertj.core.api.Assertions.assertThat;

import advise.model.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Holds the analyses against their definitions, by listing every path through an iteration. */
class DataFlowTest {
    private static final List<String> NAMES = List.of("a", "b", "c");

    @Test
    void aValueSetAndUsedUnderTwoTestsIsAmbiguous() {
        assertThat(AmbiguousScalars.of(Sketch.of("", List.of("> 2 3", "wa > 3", "> 4 5", "ra > 5", "> 1 6"))))
                .containsExactly(0);
    }

    @Test
    void accumulatorsExtremesAndLastValuesAreNot() {
        assertThat(AmbiguousScalars.of(Sketch.of("rc", List.of("ra wa ?b > 2 3", "wb wc > 3", "> 1 4"))))
                .isEmpty();
    }

    @Property(tries = 300, seed = "1")
    void analysesAgreeWithThePaths(@ForAll long seed) {
        List<String> blocks = randomLoop(new Random(seed));
        Unit unit = Sketch.of("rb", blocks);
        var function = new FunctionGraph(unit, unit.functionOf(0));
        var assignment = new DefiniteAssignment(function.loop(Sketch.LOOP), inner -> false);
        List<List<String>> paths = paths(blocks, 1);
        for (int variable = 0; variable < NAMES.size(); variable++) {
            String name = NAMES.get(variable);
            List<String> firstUses = paths.stream()
                    .map(path -> path.stream()
                            .filter(step -> step.endsWith(name))
                            .findFirst()
                            .orElse(""))
                    .toList();
            boolean readFirst = firstUses.contains("r" + name);
            long writing =
                    paths.stream().filter(path -> path.contains("w" + name)).count();
            assertThat(assignment.exposedReads().containsKey(variable)).isEqualTo(readFirst);
            assertThat(assignment.byEveryIteration().get(variable)).isEqualTo(writing == paths.size());
            assertThat(AmbiguousScalars.of(unit).contains(variable))
                    .isEqualTo(
                            readFirst && (firstUses.contains("w" + name) || (writing > 0 && writing < paths.size())));
            assertThat(new Liveness(function).atStart(1).get(variable))
                    .isEqualTo(readFirst || (name.equals("b") && firstUses.contains("")));
        }
    }

    /** Each block goes on to the next and to a later one; the last is the latch and the exit. */
    private static List<String> randomLoop(Random random) {
        int size = 2 + random.nextInt(6);
        List<String> blocks = new ArrayList<>();
        for (int block = 1; block <= size; block++) {
            String steps = Stream.generate(() -> (random.nextBoolean() ? "r" : "w") + NAMES.get(random.nextInt(3)))
                    .limit(random.nextInt(3))
                    .collect(Collectors.joining(" "));
            blocks.add(
                    steps + " > " + (block + 1) + " " + (block == size ? 1 : block + 1 + random.nextInt(size - block)));
        }
        return blocks;
    }

    private static List<List<String>> paths(List<String> blocks, int from) {
        String[] halves = blocks.get(from - 1).split(">", -1);
        Stream<List<String>> rests = from == blocks.size()
                ? Stream.of(List.of())
                : Sketch.words(halves[1]).flatMap(next -> paths(blocks, Integer.parseInt(next)).stream());
        return rests.map(rest ->
                        Stream.concat(Sketch.words(halves[0]), rest.stream()).toList())
                .toList();
    }
}

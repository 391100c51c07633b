package advise.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import advise.profile.Dependence;
import advise.profile.Profile;
import advise.profile.Tally;
import advise.profile.Usage.LiveOut;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On random programs the runtime reports exactly what the full trace shows. {@code -Dprograms=N} tries more. */
class OracleTest {
    private static final int PROGRAMS = Integer.getInteger("programs", 150);
    private static final long SEED = Long.getLong("seed", 20261231);

    @Test
    void agreesWithTheFullTrace(@TempDir Path folder) throws Exception {
        assertThat(checkPrograms(new Replayer(folder).compile("-O2"), SEED, PROGRAMS))
                .isGreaterThan(15 * PROGRAMS);
    }

    /** In each run the clock overflows, rows fill up and pages freeze hundreds of times. */
    @Test
    void agreesWithinTightLimits(@TempDir Path folder) throws Exception {
        Replayer runtime = tight(folder).compile("-O1", "-DSWEEP_TICKS=23", "-DMOST_PATHS=6");
        assertThat(checkPrograms(runtime, SEED + 1, PROGRAMS)).isGreaterThan(15 * PROGRAMS);
    }

    private static Replayer tight(Path folder) throws IOException {
        String limits = """
                #define BATCH_ROWS 9
                #define MOST_HELD_ROWS 29
                #define COOLING_BYTES 1
                #define PLANE_SHIFT 4
                #define RECENT_PLANES 5
                #define CHAPTER_MOVES 2
                #define MOST_SPARED_PLANES 7
                #define FEWEST_CLOSED_RUNS 1
                #define WITH_AVX2 0
                #define FIRST_DISPLACED 1u
                #define FIRST_WAIT 0l
                #define LONG_WORK 3000
                """;
        return new Replayer(folder)
                .replacing("runtime.c", "#define _GNU_SOURCE", limits + "#define _GNU_SOURCE")
                .replacing("tracing.c", "cool_if_due(0)", "cool(0)");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '#', textBlock = """
            reads of earlier iterations are dropped # pruning.c # | class->from; # | frame->start;
            a read moves up too soon # reads.c # || newer->time >= reader.until # || false
            a window hides a shorter distance # learning.c # (int)MIN(dependence->distance - 1, INT_MAX) # 0
            ranges ignore how far they are apart # groups.c # (u32)(lags[next] - least) # 0
            a sweep forgets the leaf's iterations # sweep.c # timed->shape == __advise_leaf # false
            a plane forgets what it overwrites # displaced.c # next + (entry < now) # next
            a closed plane is lost to a write # releasing.c # if (is_new && # if (false &&
            an unread member counts as checked # checking.c # if (alike && offset < end) # if (offset < end)
            a chapter loses count of the iterations # archive.c # segment.iteration + move->iterations # segment.iteration
            a histogram hides a shorter distance # rows.c # && distance >= nearest # && nearest
            a repeated leaf reads nothing more # repeats.c # if (walk->latest != walk->done) # if (false)
            frozen reads lose their segment # cooling.c # read.time = segment.start; # read.time = 1;
            """)
    void findsAPlantedBug(String bug, String file, String text, String replacement, @TempDir Path folder)
            throws Exception {
        Replayer broken = tight(folder).replacing(file, text, replacement).compile("-O0", "-DSWEEP_TICKS=97");
        assertThatThrownBy(() -> checkPrograms(broken, SEED, 10 * PROGRAMS), bug)
                .isInstanceOf(AssertionError.class);
    }

    private static int checkPrograms(Replayer runtime, long seed, int count) throws Exception {
        var seeds = new Random(seed);
        int facts = 0;
        for (int i = 0; i < count; i++) {
            long program = seeds.nextLong();
            var execution = new Execution(program);
            Profile profile = runtime.profile(execution);
            checkDependences(profile, execution.oracle, "program " + program);
            checkUsages(profile, execution.oracle, "program " + program);
            checkCounts(profile, execution.oracle, "program " + program);
            facts += execution.oracle.distances.size();
        }
        return facts;
    }

    private static void checkDependences(Profile profile, Oracle oracle, String program) {
        Map<Oracle.Key, Long> distances = new HashMap<>();
        Set<Oracle.Key> exposed = new HashSet<>();
        profile.regions().forEach((region, seen) -> {
            for (Dependence d : seen.dependences()) {
                var key = new Oracle.Key(
                        region.index(), d.kind(), d.data(), d.from(), d.to(), d.fromPart(), d.toPart(), d.carried());
                distances.put(key, d.distance());
                if (d.exposed()) {
                    exposed.add(key);
                }
            }
        });
        assertSame(distances.entrySet(), oracle.distances.entrySet(), program);
        assertSame(exposed, oracle.exposedReads, program);
    }

    private static void checkUsages(Profile profile, Oracle oracle, String program) {
        Map<Oracle.Use, Boolean> exposed = new HashMap<>();
        profile.regions()
                .forEach((loop, seen) -> seen.accesses().forEach((access, usage) -> {
                    var use = new Oracle.Use(loop.index(), access);
                    exposed.put(use, usage.exposed());
                    assertThat(usage.liveOut())
                            .as("%s: %s", program, use)
                            .isBetween(
                                    oracle.liveOut.getOrDefault(use, LiveOut.NONE),
                                    oracle.liveOutAtMost.getOrDefault(use, LiveOut.NONE));
                }));
        assertSame(exposed.entrySet(), oracle.exposed.entrySet(), program);
    }

    private static void checkCounts(Profile profile, Oracle oracle, String program) {
        Map<Integer, Oracle.Counts> counts = new TreeMap<>();
        profile.regions().forEach((region, seen) -> {
            Tally t = seen.tally();
            counts.put(
                    region.index(),
                    new Oracle.Counts(t.instances(), t.emptyInstances(), t.iterations(), t.mostIterations()));
        });
        assertThat(counts).as(program).isEqualTo(oracle.counts);
    }

    private static <T> void assertSame(Set<T> found, Set<T> expected, String program) {
        assertThat(expected.stream().filter(fact -> !found.contains(fact)).limit(3))
                .as("missed in " + program)
                .isEmpty();
        assertThat(found.stream().filter(fact -> !expected.contains(fact)).limit(3))
                .as("invented in " + program)
                .isEmpty();
    }
}

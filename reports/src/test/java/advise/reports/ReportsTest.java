package advise.reports;

import static org.assertj.core.api.Assertions.assertThat;

import advise.findings.Advice;
import advise.findings.BlockedTasks;
import advise.findings.Blocker;
import advise.findings.Caveat;
import advise.findings.Doacross;
import advise.findings.Edit;
import advise.findings.Findings;
import advise.findings.FunctionFinding;
import advise.findings.Gain;
import advise.findings.Judgement;
import advise.findings.Location;
import advise.findings.LoopAnnotations;
import advise.findings.LoopFinding;
import advise.findings.Overlaps;
import advise.findings.Pipeline;
import advise.findings.Plan;
import advise.findings.Prospect;
import advise.findings.Reducer;
import advise.findings.Role;
import advise.findings.Share;
import advise.findings.Span;
import advise.findings.Stage;
import advise.findings.TaskGroup;
import advise.findings.UnitGraph;
import advise.findings.UntracedFunction;
import advise.findings.VariableRole;
import advise.findings.Verdict;
import advise.profile.Launch;
import advise.profile.LeftOut;
import advise.profile.Run;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class ReportsTest {
    private static final Instant NOON = Instant.parse("2026-03-04T12:00:00Z");
    private static final VariableRole SUM = VariableRole.reduction("sum", Reducer.SUM);

    private static final Advice ADVICE = new Advice(
            List.of(
                    VariableRole.of("j", Role.PRIVATE),
                    VariableRole.of("t", Role.PRIVATE),
                    VariableRole.linear("k", Optional.of("3")),
                    SUM),
            List.of(new Edit(Edit.Kind.BEHIND_POINTER, "work", List.of(VariableRole.of("work", Role.PRIVATE)))),
            List.of(new Caveat(Caveat.Kind.ROUNDING, "sum"), new Caveat(Caveat.Kind.ROUNDING, "mean")));
    private static final List<Blocker> BLOCKERS = List.of(
            Blocker.at(Blocker.Kind.IO, "puts", new Location("log.c", 23, 1)),
            new Blocker(Blocker.Kind.RAW, "a", line(22), line(21), 4));

    private static final Gain GAIN = new Gain(0.9, 3);
    private static final Gain SMALL = new Gain(0.04, 1.5);
    private static final Prospect STAGES = new Prospect(
            Optional.of(SMALL),
            Optional.of(new Pipeline(
                    List.of(
                            new Stage(List.of(new Span(line(40), 41, "")), 0.1, false, List.of(), List.of("fread")),
                            new Stage(List.of(new Span(line(42), 42, "pack")), 0.9, true, List.of("block"), List.of())),
                    List.of("block"),
                    true,
                    true,
                    SMALL)),
            Optional.empty());
    private static final Gain LOSS = new Gain(0.02, 0.5);
    private static final Prospect FINE_STAGES = new Prospect(
            Optional.of(LOSS),
            STAGES.pipeline().map(pipeline -> new Pipeline(pipeline.stages(), List.of(), false, false, LOSS)),
            Optional.empty());
    private static final Prospect WAITS = new Prospect(
            Optional.of(SMALL),
            Optional.empty(),
            Optional.of(new Doacross(
                    List.of(4L), new Span(line(51), 51, ""), new Span(line(52), 53, ""), 0.75, List.of(SUM), SMALL)));
    private static final List<Span> HALVES = List.of(new Span(line(61), 61, "sort"), new Span(line(62), 62, "sort"));
    private static final Overlaps OVERLAPS = new Overlaps(
            new Plan(4, List.of(new Plan.Change(Verdict.REDUCTION, line(10), "main", GAIN)), List.of()),
            List.of(new TaskGroup(
                    TaskGroup.Kind.SPMD,
                    "sort",
                    HALVES,
                    Optional.empty(),
                    Optional.of(line(63)),
                    List.of(),
                    List.of("t"),
                    List.of("count"),
                    OptionalInt.of(5),
                    new Gain(0.04, 2))),
            List.of(new BlockedTasks(
                    TaskGroup.Kind.SPMD,
                    "sort",
                    HALVES,
                    0.02,
                    List.of(new Blocker(Blocker.Kind.WAR, "spare", line(7), line(8), 0)))),
            List.of());

    private static final Findings FINDINGS = new Findings(
            List.of(run("./prog", Optional.empty()), run("./prog\033[2J", Optional.of("ended by signal 2"))),
            List.of(new LeftOut(run("./old", Optional.empty()), "a.h", true)),
            List.of(new UntracedFunction("odd", line(50), "it has a nested function")),
            List.of(new FunctionFinding("main", line(1), new Share(1, 0.25))),
            List.of(
                    loop(
                            10,
                            0.9,
                            new Judgement(Verdict.REDUCTION, List.of(SUM), List.of(), Optional.of(ADVICE)),
                            new Prospect(Optional.of(GAIN), Optional.empty(), Optional.empty())),
                    loop(
                            20,
                            0.05,
                            new Judgement(Verdict.SEQUENTIAL, List.of(), BLOCKERS, Optional.empty()),
                            Prospect.NONE),
                    loop(30, 0, Judgement.NOT_RUN, Prospect.NONE),
                    loop(
                            40,
                            0.04,
                            new Judgement(Verdict.PIPELINE, List.of(), BLOCKERS.subList(0, 1), Optional.empty()),
                            STAGES),
                    loop(
                            50,
                            0.03,
                            new Judgement(Verdict.DOACROSS, List.of(), BLOCKERS.subList(1, 2), Optional.empty()),
                            WAITS),
                    loop(
                            60,
                            0.02,
                            new Judgement(Verdict.PIPELINE, List.of(), BLOCKERS.subList(0, 1), Optional.empty()),
                            FINE_STAGES)),
            OVERLAPS,
            OptionalDouble.empty());

    @Test
    void textSaysWhatRanWhatToDoAndWhyNot() throws IOException {
        assertThat(TextReport.render(FINDINGS)).isEqualTo(Files.readString(Path.of("src/test/resources/report.txt")));
    }

    @Test
    void hotspotsKeepOnlyWhatIsAboveTheThreshold() {
        assertThat(TextReport.render(FINDINGS.above(0.05)))
                .contains("Loops above 5%", "a.c:10")
                .doesNotContain("a.c:20", "never ran");
        assertThat(TextReport.render(FINDINGS.above(0.955))).contains("No loop above 95.5% ran.");
    }

    @Test
    void jsonListsEveryLoopUnderTheFixedNames() throws IOException {
        JsonNode report = new ObjectMapper().readTree(JsonReport.render(FINDINGS));
        assertThat(report.path("formatVersion").asInt()).isEqualTo(1);
        assertThat(report.path("loops").findValuesAsText("verdict"))
                .containsExactly("reduction", "sequential", "not-run", "pipeline", "doacross", "pipeline");
        assertThat(report.at("/loops/0/variables/0"))
                .hasToString("{\"name\":\"sum\",\"role\":\"reduction\",\"operator\":\"+\"}");
        assertThat(report.at("/loops/1/blockers/0/call").asText()).isEqualTo("puts");
        assertThat(report.at("/loops/1/blockers/1").toString())
                .startsWith(
                        "{\"kind\":\"RAW\",\"variable\":\"a\",\"distance\":4,\"from\":{\"file\":\"a.c\",\"line\":22,");
    }

    @Test
    void controlCharactersNeverReachTheTerminal() {
        String hostile = "\033\r\u009b\u007f\u202e";
        var findings = new Findings(
                List.of(run(hostile, Optional.empty())),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                new Overlaps(
                        new Plan(1, List.of(), List.of()),
                        List.of(),
                        List.of(),
                        List.of(new UnitGraph(false, line(1), hostile, 1, List.of(), List.of()))),
                OptionalDouble.empty());
        assertThat(TextReport.render(findings) + JsonReport.render(findings) + DotReport.render(findings))
                .matches("[\\n -~]*");
    }

    private static Run run(String program, Optional<String> cutShort) {
        return new Run(
                "run", List.of(program, "in.txt"), NOON, cutShort, false, new Launch("/", "", List.of()), List.of());
    }

    private static LoopFinding loop(int line, double share, Judgement judgement, Prospect prospect) {
        return new LoopFinding(
                line(line),
                line + 8,
                "main",
                new Share(share, share / 2),
                1,
                1200,
                List.of(line + 2, line + 3, line + 5),
                judgement,
                prospect,
                LoopAnnotations.NONE);
    }

    private static Location line(int line) {
        return new Location("a.c", line, 5);
    }
}

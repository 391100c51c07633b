package advise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import advise.advisor.Advisor;
import advise.findings.AnnotationCheck;
import advise.reports.text.CheckReport;
import advise.toolchain.Shell;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** {@code advise check}: holds the annotations against the recorded runs. */
final class CheckCommand implements Command {
    @Override
    public Manual manual() {
        return new Manual(
                "check",
                "[DIR...]",
                "Holds the annotations against the recorded runs.",
                "Every run of an instrumented program tests its annotations. A false one is reported at its line, with the"
                        + " accesses that contradict it, and the exit status is then 1. No other command trusts it.",
                List.of(Recorded.PROFILE),
                List.of("advise instrument -O2 prog.c -o prog && ./prog && advise check"));
    }

    @Override
    public int run(List<String> words, Shell shell) throws IOException {
        Arguments arguments = Arguments.parse(manual(), words);
        List<String> directories = Stream.concat(
                        arguments.operands().stream(), arguments.values(Recorded.PROFILE).stream())
                .toList();
        List<AnnotationCheck> checks =
                Advisor.check(Recorded.in(directories, shell).profile());
        Output.print(CheckReport.of(checks).getBytes(UTF_8), shell);
        return checks.stream().anyMatch(check -> check.outcome().isFault()) ? Advise.FAILED : Advise.DONE;
    }
}

package advise.cli;

import advise.advisor.Request;
import advise.annotate.Annotator;
import advise.annotate.Wanted;
import advise.source.Patch;
import advise.source.Project;
import advise.toolchain.Shell;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** {@code advise annotate}: writes the suggested annotations into the user's source. */
final class AnnotateCommand implements Command {
    private static final Flag SCRATCH =
            Flag.of("--scratch POINTER", "vouch that any instance of this workspace would serve; may be repeated");
    private static final Flag COMMUTATIVE =
            Flag.of("--commutative FUNCTION", "vouch that its calls may run in any order; may be repeated");

    @Override
    public Manual manual() {
        return new Manual(
                "annotate",
                "[OPTIONS] [FILE:LINE...]",
                "Writes the suggested annotations, for all loops or for the named ones.",
                "The result is a diff for 'git apply'; no source is overwritten. By applying it you vouch for the annotations."
                        + " Standard error has each promise in words, and the lines that no run covered.",
                List.of(PatchOutput.DIRECTORY, SCRATCH, COMMUTATIVE, Recorded.PROFILE),
                List.of("advise annotate | git apply", "advise annotate --scratch mx -o annotated"));
    }

    @Override
    public int run(List<String> words, Shell shell) throws IOException {
        Arguments arguments = Arguments.parse(manual(), words);
        var wanted = new Wanted(arguments.sourceLines(), arguments.values(SCRATCH), arguments.values(COMMUTATIVE));
        Recorded recorded = Recorded.in(arguments.values(Recorded.PROFILE), shell);
        var project = new Project(recorded.profile().program(), shell);
        var annotator = new Annotator(
                project, recorded.findings(new Request(Recorded.threads(arguments), false, Optional.empty())), wanted);
        Patch patch = annotator.patch();
        PatchOutput.write(patch, patch.changedFiles(), arguments, shell);
        shell.streams().err().print(annotator.summary());
        return Advise.DONE;
    }
}

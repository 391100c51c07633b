package advise.cli;

import advise.source.Patch;
import advise.toolchain.Shell;
import java.io.IOException;
import java.util.List;

/** {@code advise parallelize}: rewrites regions of the user's source with OpenMP. */
final class ParallelizeCommand implements Command {
    @Override
    public Manual manual() {
        return new Manual(
                "parallelize",
                "[OPTIONS] [FILE:LINE...]",
                "Writes OpenMP for the plan, or for the named regions.",
                "The result is a diff for 'git apply'; no source is overwritten. By default it prints the same as the serial"
                        + " program on every input. Standard error says what was left alone, and what would unlock it.",
                Rewriting.flags(PatchOutput.DIRECTORY),
                List.of(
                        "advise parallelize | git apply",
                        "advise parallelize solver.c:42 --trust-profile -o parallel"));
    }

    @Override
    public int run(List<String> words, Shell shell) throws IOException {
        Arguments arguments = Arguments.parse(manual(), words);
        Rewriting rewriting = Rewriting.of(arguments, shell);
        Patch patch = rewriting.patch();
        PatchOutput.write(patch, patch.allFiles(), arguments, shell);
        shell.streams().err().print(rewriting.summary());
        return arguments.operands().isEmpty()
                        || rewriting.selection().leftAlone().isEmpty()
                ? Advise.DONE
                : Advise.FAILED;
    }
}

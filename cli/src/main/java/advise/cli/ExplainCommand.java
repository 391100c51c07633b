package advise.cli;

import advise.advisor.Request;
import advise.model.SourceLine;
import advise.reports.text.Explanation;
import advise.toolchain.Shell;
import advise.toolchain.Terminal;
import advise.toolchain.UsageError;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** {@code advise explain}: everything about one loop or function. */
final class ExplainCommand implements Command {
    @Override
    public Manual manual() {
        return new Manual(
                "explain",
                "[OPTIONS] FILE:LINE...",
                "Shows everything about one loop or function.",
                "That is its verdict and the evidence, each blocker in the source, and the next step. FILE may be the"
                        + " end of a path. A line that starts no loop gets the nearest ones. A function may also be"
                        + " given by its name.",
                List.of(Recorded.THREADS, Recorded.PROFILE),
                List.of("advise explain solver.c:42", "advise explain main"));
    }

    @Override
    public int run(List<String> words, Shell shell) throws IOException {
        Arguments arguments = Arguments.parse(manual(), words);
        if (arguments.operands().isEmpty()) {
            throw new UsageError("explain needs FILE:LINE, such as solver.c:42, or the name of a function");
        }
        for (String word : arguments.operands()) {
            if (SourceLine.parse(word).isEmpty() && !word.matches("[\\p{L}_$][\\p{L}\\w$]*")) {
                throw new UsageError("'" + word + "' is neither FILE:LINE, such as solver.c:42, nor a function's name");
            }
        }
        var request = new Request(Recorded.threads(arguments), false, Optional.empty());
        var explanation = new Explanation(
                Recorded.in(arguments.values(Recorded.PROFILE), shell).survey(request), Terminal.wantsColour(shell));
        for (String word : arguments.operands()) {
            SourceLine.parse(word).ifPresentOrElse(explanation::addLine, () -> explanation.addFunction(word));
        }
        Output.print(explanation.toString(), shell);
        return Advise.DONE;
    }
}

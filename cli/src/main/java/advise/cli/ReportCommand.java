package advise.cli;

import advise.advisor.Advisor;
import advise.findings.Findings;
import advise.model.Refusal;
import advise.profile.Profiles;
import advise.toolchain.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code advise report}: merges the runs in profile directories and advises on them. */
record ReportCommand(Shell shell) {
    static final String DIRECTORY_VARIABLE = "ADVISE_DIR";

    int run(List<String> arguments) throws IOException {
        ReportOptions options = ReportOptions.parse(arguments);
        List<Path> directories = options.directories().isEmpty()
                ? List.of(defaultDirectory(shell))
                : options.directories().stream().map(shell::resolve).toList();
        Findings findings = Advisor.advise(Profiles.load(directories), options.request());
        if (options.request().region().isPresent()
                && findings.overlaps().graphs().isEmpty()) {
            throw new Refusal(
                    "no function or loop '" + options.request().region().get()
                            + "' ran and has a graph; name a function, or a loop as FILE:LINE");
        }
        if (options.leastShare().isPresent()) {
            findings = findings.above(options.leastShare().getAsDouble());
        }
        Output.write(options.format().render(findings), options.output(), shell);
        return Advise.DONE;
    }

    /** Where a traced program that is started from this shell puts its profile. */
    static Path defaultDirectory(Shell shell) {
        return shell.resolve(shell.variable(DIRECTORY_VARIABLE).orElse(".advise"));
    }
}

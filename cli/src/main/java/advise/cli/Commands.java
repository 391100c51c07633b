package advise.cli;

import static java.util.stream.Collectors.joining;

import advise.toolchain.UsageError;
import java.util.List;

/** Every command, in the order in which a user comes to need them. */
final class Commands {
    static final List<Command> ALL = List.of(
            // Record.
            new RunCommand(),
            new InstrumentCommand(),
            new JavaCommand(),
            // Read.
            new ReportCommand(),
            new ExplainCommand(),
            // Annotate.
            new AnnotateCommand(),
            new CheckCommand(),
            // Parallelize.
            new ParallelizeCommand(),
            new VerifyCommand(),
            // Tidy up.
            new CleanCommand(),
            new CompletionCommand(),
            new HelpCommand());

    private Commands() {}

    static Command named(String name) {
        return ALL.stream()
                .filter(command -> command.manual().name().equals(name))
                .findFirst()
                .orElseThrow(() -> new UsageError("there is no command '" + name + "'; there are "
                        + ALL.stream().map(command -> command.manual().name()).collect(joining(", "))));
    }
}

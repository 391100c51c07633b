package advise.cli;

import static java.util.stream.Collectors.joining;

import advise.toolchain.Shell;
import java.util.List;

/** {@code advise help}. */
final class HelpCommand implements Command {
    private static final int SUMMARY_COLUMN = 15;

    private static final String OVERVIEW = """
            advise finds the loops and calls of a C program that can run in parallel, and
            says what blocks the others.

            Usage: advise COMMAND [ARGUMENTS...]

            %s
            Start with:  advise run -O2 prog.c -lm -- ARGUMENTS
            'advise COMMAND --help' tells more, and 'advise --version' gives the version.
            Exit status: 0 done, 1 failed or faults found, 2 wrong usage.
            """;

    static String overview() {
        return OVERVIEW.formatted(Commands.ALL.stream()
                .map(Command::manual)
                .map(manual -> Manual.row(manual.name(), manual.summary(), SUMMARY_COLUMN))
                .collect(joining()));
    }

    @Override
    public Manual manual() {
        return new Manual(
                "help", "[COMMAND]", "Lists the commands, or explains one.", "", List.of(), List.of("advise help run"));
    }

    @Override
    public int run(List<String> words, Shell shell) {
        Output.print(
                words.isEmpty()
                        ? overview()
                        : Commands.named(words.get(0)).manual().render(),
                shell);
        return Advise.DONE;
    }
}

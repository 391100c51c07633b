package advise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import advise.toolchain.Shell;
import advise.toolchain.UsageError;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;

/** {@code advise completion}: a script for bash, with a table of what the commands' manuals say. */
final class CompletionCommand implements Command {
    @Override
    public Manual manual() {
        return new Manual(
                "completion",
                "[bash]",
                "Prints a script that lets bash complete advise's commands.",
                "Load it in ~/.bashrc, or save it where bash-completion looks.",
                List.of(),
                List.of(
                        "source <(advise completion)",
                        "advise completion >~/.local/share/bash-completion/completions/advise"));
    }

    @Override
    public int run(List<String> words, Shell shell) throws IOException {
        if (!Arguments.parse(manual(), words).operands().stream().allMatch("bash"::equals)) {
            throw new UsageError("there is completion for bash only");
        }
        List<Manual> manuals = Commands.ALL.stream().map(Command::manual).toList();
        try (InputStream template = CompletionCommand.class.getResourceAsStream("completion.bash")) {
            Output.print(
                    new String(template.readAllBytes(), UTF_8)
                            .replace(
                                    "@COMMANDS@",
                                    manuals.stream().map(Manual::name).collect(joining(" ")))
                            .replace(
                                    "        # @CASES@\n",
                                    manuals.stream()
                                            .flatMap(CompletionCommand::cases)
                                            .collect(joining())),
                    shell);
        }
        return Advise.DONE;
    }

    /** Patterns for "COMMAND PREVIOUS_WORD CURRENT_WORD". */
    private static Stream<String> cases(Manual manual) {
        Stream<String> values = manual.flags().stream()
                .filter(flag -> !flag.choices().isEmpty())
                .map(flag -> entry("'" + manual.name() + " " + flag.name() + " '*", flag.choices().stream()));
        Stream<String> options = manual.flags().stream().flatMap(flag -> flag.spellings().stream());
        return Stream.concat(
                values,
                Stream.of(entry("'" + manual.name() + " '*' -'*", Stream.concat(options, Stream.of("--help")))));
    }

    private static String entry(String pattern, Stream<String> words) {
        return "        " + pattern + ") words='" + words.collect(joining(" ")) + "' ;;\n";
    }
}

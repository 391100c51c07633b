package advise.cli;

import advise.model.Refusal;
import advise.toolchain.Shell;
import advise.toolchain.UsageError;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Chooses the command, and turns whatever goes wrong into one line and an exit status. */
final class Advise {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int WRONG_USAGE = 2;

    private Advise() {}

    static int run(List<String> arguments, Shell shell) {
        try {
            requireUtf8(arguments, shell);
            return dispatch(arguments, shell);
        } catch (UsageError e) {
            shell.say(Objects.toString(e.getMessage()));
            return WRONG_USAGE;
        } catch (IOException | RuntimeException | Error e) {
            shell.say(Failures.describe(e));
            if (shell.variable("ADVISE_DEBUG").isPresent()) {
                e.printStackTrace(shell.streams().err());
            }
            return FAILED;
        }
    }

    private static int dispatch(List<String> arguments, Shell shell) throws IOException {
        if (arguments.isEmpty()) {
            shell.streams().err().print(HelpCommand.overview());
            return WRONG_USAGE;
        }
        String name = arguments.get(0);
        if (name.equals("--version")) {
            return print("advise " + version() + "\n", shell);
        }
        Command command = Commands.named(name.equals("--help") || name.equals("-h") ? "help" : name);
        List<String> words = arguments.subList(1, arguments.size());
        return command.asksForHelp(words) ? print(command.manual().render(), shell) : command.run(words, shell);
    }

    /** The JVM has replaced any other bytes; going on would change a -D string or miss a file. */
    private static void requireUtf8(List<String> arguments, Shell shell) {
        Stream.concat(arguments.stream(), Stream.of(shell.directory().toString()))
                .filter(word -> word.contains("\uFFFD"))
                .findFirst()
                .ifPresent(word -> {
                    throw new Refusal("arguments and paths must be UTF-8, and this one is not: " + word);
                });
    }

    private static int print(String text, Shell shell) {
        Output.print(text, shell);
        return DONE;
    }

    private static String version() {
        return Objects.toString(Advise.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }
}

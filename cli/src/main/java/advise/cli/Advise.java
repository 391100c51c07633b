package advise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import advise.model.Refusal;
import advise.toolchain.Shell;
import advise.toolchain.TracingCompiler;
import advise.toolchain.UsageError;
import java.io.IOException;
import java.io.InputStream;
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
            shell.streams().err().print(help());
            return WRONG_USAGE;
        }
        List<String> rest = arguments.subList(1, arguments.size());
        String command = arguments.get(0);
        return switch (command) {
            case "instrument" -> instrument(rest, shell);
            case "run" -> asksForHelp(rest) ? print(help(), shell) : new RunCommand(shell).run(rest);
            case "report" -> asksForHelp(rest) ? print(help(), shell) : new ReportCommand(shell).run(rest);
            case "help", "--help", "-h" -> print(help(), shell);
            case "--version" -> print("advise " + version() + "\n", shell);
            default ->
                throw new UsageError("there is no command '" + command + "'; try run, instrument, report or help");
        };
    }

    /** The compiler's options are ours too, so its help is half of the answer. */
    private static int instrument(List<String> arguments, Shell shell) throws IOException {
        int status = new TracingCompiler(shell).run(arguments);
        return arguments.equals(List.of("--help")) ? print("\n" + help(), shell) : status;
    }

    private static boolean asksForHelp(List<String> arguments) {
        return arguments.stream()
                .takeWhile(word -> !word.equals("--"))
                .anyMatch(word -> word.equals("--help") || word.equals("-h"));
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

    private static String help() throws IOException {
        try (InputStream in = Advise.class.getResourceAsStream("help.txt")) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static String version() {
        return Objects.toString(Advise.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }
}

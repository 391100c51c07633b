package advise.cli;

import advise.model.Refusal;
import advise.toolchain.JavaAgent;
import advise.toolchain.Progress;
import advise.toolchain.Shell;
import advise.toolchain.UsageError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code advise java}: runs a Java program with the agent, or names the agent for a build tool to use. */
final class JavaCommand implements Command {
    private static final Flag PACKAGES = Flag.of(
            "--packages NAMES",
            "trace only these packages, with commas between; a loop that reaches other code outside the JDK is undecided");
    private static final Flag SOURCES =
            Flag.of("--sources PATHS", "the folders and jars that hold the sources, with colons between");
    private static final Flag AGENT =
            Flag.of("--agent", "run nothing, and print the options that trace any JVM, such as one that runs tests");

    /** Traced methods have larger frames and more code, and the agent has a native library. */
    private static final List<String> JVM_OPTIONS =
            List.of("-Xss32m", "-XX:-DontCompileHugeMethods", "--enable-native-access=ALL-UNNAMED");

    @Override
    public Manual manual() {
        return new Manual(
                "java",
                "[OPTIONS] JAVA_ARGS...",
                "Runs a Java program with tracing.",
                """
                JAVA_ARGS are those of the java command. The run adds a profile to $ADVISE_DIR, or else to .advise, for \
                'advise report'. Compile with -g, so that the report has your variables' names.""",
                List.of(PACKAGES, SOURCES, AGENT),
                List.of(
                        "advise java -cp classes Main input.txt",
                        "mvn test -DargLine=\"$(advise java --agent --packages com.example)\""));
    }

    @Override
    public boolean asksForHelp(List<String> words) {
        return Command.super.asksForHelp(words.subList(0, Math.min(words.size(), countOwn(words) + 1)));
    }

    /** Our options come first; from the first other word on, all is for the JVM and the program. */
    private static int countOwn(List<String> words) {
        int count = 0;
        while (count < words.size() && words.get(count).matches("(?s)--(agent|(packages|sources)(=.*)?)")) {
            count += words.get(count).matches("--(packages|sources)") ? 2 : 1;
        }
        return Math.min(count, words.size());
    }

    @Override
    public int run(List<String> words, Shell shell) throws IOException {
        Arguments arguments = Arguments.parse(manual(), words.subList(0, countOwn(words)));
        List<String> rest = words.subList(countOwn(words), words.size());
        if (arguments.has(AGENT) != rest.isEmpty()) {
            throw new UsageError(
                    rest.isEmpty()
                            ? "name the program to run, as in: advise java -cp classes Main"
                            : "--agent runs no program");
        }
        List<String> options = new ArrayList<>(JVM_OPTIONS);
        options.add("-javaagent:" + agent(arguments, shell));
        if (arguments.has(AGENT)) {
            Output.print(options.stream().map(JavaCommand::quoted).collect(Collectors.joining(" ", "", "\n")), shell);
            return Advise.DONE;
        }
        options.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        options.addAll(rest);
        return Foreground.run(shell, options);
    }

    /** As Maven, Gradle and the JVM's own variables read an option with a space. */
    private static String quoted(String option) {
        return option.contains(" ") ? '"' + option + '"' : option;
    }

    private static Path agent(Arguments arguments, Shell shell) throws IOException {
        List<String> packages = items(arguments, PACKAGES, ",")
                .map(name -> name.replaceFirst("\\.\\*$", ""))
                .toList();
        List<Path> sources = items(arguments, SOURCES, ":")
                .map(shell::resolve)
                .map(Path::normalize)
                .toList();
        for (String name : packages) {
            if (!name.matches("\\p{javaJavaIdentifierPart}+(\\.\\p{javaJavaIdentifierPart}+)*")) {
                throw new UsageError("'" + name + "' is not the name of a package, such as com.example");
            }
        }
        for (Path path : sources) {
            if (!Files.exists(path)) {
                throw new Refusal(path + ": No such file or directory");
            }
        }
        try (Progress progress = new Progress(shell)) {
            progress.show("preparing the agent");
            return JavaAgent.jar(packages, sources, shell);
        }
    }

    private static Stream<String> items(Arguments arguments, Flag flag, String separator) {
        return arguments.values(flag).stream()
                .flatMap(value -> Stream.of(value.split(separator, -1)))
                .map(String::strip)
                .filter(item -> !item.isEmpty());
    }
}

package advise.verify;

import advise.model.Refusal;
import advise.profile.Run;
import advise.toolchain.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How the program is started, in terms of the user's own files.
 *
 * @param program where the recorded run had it
 */
record Invocation(Path directory, Path program, List<String> arguments, Path input) {
    /** An argument may name a file after an option, as in {@code --out=FILE} or {@code -o/tmp/x}. */
    private static final Pattern VALUE = Pattern.compile("([-\\w]+=|-\\w(?=/)|)(.+)", Pattern.DOTALL);

    private static final Pattern NO_FILE = Pattern.compile("/+|/(dev|proc|sys)/.*");

    static Invocation of(Run run, Settings settings, Shell shell) {
        Path recorded = Path.of(run.launch().directory());
        Path directory = settings.repeatsRun() ? recorded : shell.directory();
        if (!Files.isDirectory(directory)) {
            throw new Refusal("the program ran in " + directory + ", which is gone; give its arguments after --");
        }
        return new Invocation(
                directory,
                recorded.resolve(run.command().get(0)).normalize(),
                settings.arguments()
                        .orElse(
                                settings.run().isPresent()
                                        ? List.of()
                                        : run.command().subList(1, run.command().size())),
                settings.input().orElseGet(() -> recordedInput(run, settings, shell)));
    }

    private static Path recordedInput(Run run, Settings settings, Shell shell) {
        String input = run.launch().input();
        if (settings.run().isEmpty() && input.startsWith("/") && Files.isRegularFile(Path.of(input))) {
            return Path.of(input);
        }
        if (settings.repeatsRun() && !input.startsWith("/dev/")) {
            shell.say("standard input is empty, as that of the recorded run is gone; --stdin FILE gives one");
        }
        return Path.of("/dev/null");
    }

    /** Adds the directory, as far as it is small, and what the arguments name. */
    void list(Inventory inventory, Shell shell) throws IOException {
        if (!inventory.addIfSmall(directory, Integer.MAX_VALUE)) {
            boolean shallow = inventory.addIfSmall(directory, 1);
            inventory.addEmpty(directory);
            shell.say(directory + " is too large to copy, so the program gets "
                    + (shallow ? "no subfolders" : "none of its files") + " but what its arguments and --copy name");
        }
        for (String argument : arguments) {
            Optional<Path> path = path(argument).filter(named -> !directory.startsWith(named));
            if (path.isPresent()) {
                inventory.add(path.get());
            }
        }
    }

    /** The arguments, with the copy in place of each absolute path. */
    List<String> arguments(Mirror mirror) {
        return arguments.stream()
                .map(argument -> {
                    Matcher parts = VALUE.matcher(argument);
                    return path(argument).isPresent()
                                    && parts.matches()
                                    && parts.group(2).startsWith("/")
                            ? parts.group(1) + mirror.root() + parts.group(2)
                            : argument;
                })
                .toList();
    }

    /** The file that an argument names, if it exists or could be made in a folder other than the root. */
    private Optional<Path> path(String argument) {
        Matcher parts = VALUE.matcher(argument);
        if (!parts.matches() || NO_FILE.matcher(parts.group(2)).matches()) {
            return Optional.empty();
        }
        return Optional.of(directory.resolve(parts.group(2)).normalize())
                .filter(path ->
                        Files.exists(path) || (path.getNameCount() > 1 && Files.isDirectory(path.resolveSibling(""))));
    }
}

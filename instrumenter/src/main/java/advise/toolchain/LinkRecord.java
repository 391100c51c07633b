package advise.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import advise.model.Refusal;
import advise.toolchain.Argument.Input;
import advise.toolchain.Shell.Captured;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * How a traced program was linked. The program carries this as {@code __advise_link} and copies it into each run, so
 * that it can be built again from a profile. There each word starts with a letter for its role, and so none is empty.
 *
 * @param directory the compiler's working directory
 * @param arguments without the output, and without the objects that were made on the way
 */
public record LinkRecord(Path directory, List<String> compiler, List<String> arguments) {
    private static final String DIRECTORY = "d";
    private static final String COMPILER = "c";
    private static final String ARGUMENT = "a";

    /** From the words in a run. There are none if the program itself was not linked by advise. */
    public static Optional<LinkRecord> read(List<String> words) {
        return withRole(DIRECTORY, words).stream()
                .findFirst()
                .map(directory ->
                        new LinkRecord(Path.of(directory), withRole(COMPILER, words), withRole(ARGUMENT, words)));
    }

    private static List<String> withRole(String role, List<String> words) {
        return words.stream()
                .filter(word -> word.startsWith(role))
                .map(word -> word.substring(1))
                .toList();
    }

    /** An object that holds the record of this link. */
    static Path object(CommandLine line, RealCompiler compiler, Target target) throws IOException {
        Path scratch = compiler.scratch().resolve("");
        var lasting = new CommandLine(line.without(OptionKind.OUTPUT).without(OptionKind.BYPRODUCT).arguments().stream()
                .filter(argument ->
                        !(argument instanceof Input input && input.path().startsWith(scratch.toString())))
                .toList());
        var link = new LinkRecord(compiler.shell().directory(), compiler.command(), lasting.words());
        Path source = Files.writeString(compiler.scratch().file(".i"), link.definition());
        Path object = compiler.scratch().file(".o");
        Captured result = compiler.capture(new Words().addAll(target.options()).add("-w", "-c", source, "-o", object));
        if (result.failed()) {
            throw new Refusal(compiler.command().get(0) + " cannot compile the record of the link: " + result.cause());
        }
        return object;
    }

    /** The line marker keeps the temporary file's name out of the object, so that builds repeat. */
    private String definition() {
        var bytes = new StringJoiner(",", "# 1 \"advise_link.c\"\nconst char __advise_link[] = {", ",0};\n");
        Stream.of(
                        Stream.of(DIRECTORY + directory),
                        compiler.stream().map(COMPILER::concat),
                        arguments.stream().map(ARGUMENT::concat))
                .flatMap(words -> words)
                .forEach(word -> {
                    for (byte value : (word + "\0").getBytes(UTF_8)) {
                        bytes.add(Byte.toString(value));
                    }
                });
        return bytes.toString();
    }
}

package advise.toolchain;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** {@code advise instrument}: takes gcc's command line and does what gcc would, with tracing added. */
public final class TracingCompiler {
    private final Shell shell;

    public TracingCompiler(Shell shell) {
        this.shell = shell;
    }

    /** Returns the real compiler's exit status. */
    public int run(List<String> arguments) throws IOException {
        Request request = Request.parse(arguments, shell.directory());
        Scope scope = Scope.of(request.excluded(), request.focused(), shell);
        try (Scratch scratch = new Scratch(shell)) {
            if (request.database().isPresent()) {
                return new DatabaseBuild(request, shell, scratch)
                        .run(shell.resolve(request.database().get()));
            }
            CompilerChoice choice = CompilerChoice.of(request.words(), shell);
            return new Build(new RealCompiler(choice.command(), shell, scratch), scope).run(choice.arguments());
        }
    }

    /**
     * Builds a program, in {@code scratch} unless the arguments say where. Empty if that fails, which
     * the compiler has then explained.
     */
    public Optional<Path> buildProgram(List<String> arguments, Scratch scratch) throws IOException {
        Request request = Request.parse(arguments, shell.directory());
        CommandLine line = CommandLine.parse(request.words());
        if (line.inputs().isEmpty() && request.database().isEmpty()) {
            throw new UsageError("name the C files to build, as in: advise run prog.c -lm -- ARGUMENTS");
        }
        if (line.has("-c|-r|--?shared") || !line.options(OptionKind.NO_CODE).isEmpty()) {
            throw new UsageError("these compiler options build no program to run; use 'advise instrument'");
        }
        Words words = new Words().addAll(arguments);
        Path program = line.output().map(shell::resolve).orElseGet(() -> scratch.resolve(programName(line)));
        if (line.output().isEmpty()) {
            words.add("-o", program);
        }
        return run(words.toList()) == 0 ? Optional.of(program) : Optional.empty();
    }

    /** Programs print their own name in messages. */
    private static String programName(CommandLine line) {
        return line.sources().stream()
                .map(Argument.Input::stem)
                .filter(stem -> stem.matches("\\w.*"))
                .findFirst()
                .orElse("a.out");
    }
}

package advise.toolchain;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import advise.toolchain.Argument.Input;
import advise.toolchain.Shell.Captured;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One compiler command, in two passes. The first is the user's own command, so its diagnostics,
 * exit status and dependency files are exactly the plain build's; -fsyntax-only would miss the
 * warnings of gcc's later passes, and so change what configure scripts find. The second pass
 * silently replaces the output with a traced one.
 */
record Build(RealCompiler compiler, Exclusions exclusions) {
    /** Writes a traced output; false if it has warned that it cannot. */
    private interface SecondPass {
        boolean run() throws IOException;
    }

    int run(List<String> words) throws IOException {
        CommandLine line = CommandLine.parse(words);
        return switch (line.goal()) {
            case NO_CODE -> compiler.run(words);
            case OBJECTS -> withRepeatableInput(line).compileEach(line);
            case LINK -> withRepeatableInput(line).link(line);
        };
    }

    private Build withRepeatableInput(CommandLine line) throws IOException {
        if (line.sources().stream().noneMatch(Input::isStandardInput)) {
            return this;
        }
        Path copy = compiler.scratch().file(".stdin");
        Files.copy(shell().standardInput(), copy, REPLACE_EXISTING);
        return new Build(compiler.reading(copy), exclusions);
    }

    /** One by one, since gcc keeps the objects of the good files when another file has an error. */
    private int compileEach(CommandLine line) throws IOException {
        if (line.sources().stream().noneMatch(this::isWanted)
                || (line.sources().size() > 1 && line.output().isPresent())) {
            return compiler.run(line.words());
        }
        int worst = 0;
        for (Input source : line.sources()) {
            worst = Math.max(worst, compile(source, line.only(source)));
        }
        return worst;
    }

    private int compile(Input source, CommandLine line) throws IOException {
        int status = compiler.run(line.words());
        if (status != 0 || !isWanted(source)) {
            return status;
        }
        Target target = Target.of(line, compiler);
        if (canTrace(List.of(source), line, target)) {
            Path object = shell().resolve(line.output().orElse(source.stem() + ".o"));
            replace(object, () -> trace(source, line, target, object));
        }
        return status;
    }

    private int link(CommandLine line) throws IOException {
        Target target = Target.of(line, compiler);
        int status =
                compiler.run(target.isSupported() ? withRuntime(line, target).toList() : line.words());
        List<Input> sources = line.sources().stream().filter(this::isWanted).toList();
        if (status == 0 && !sources.isEmpty() && canTrace(sources, line, target)) {
            replace(shell().resolve(line.output().orElse("a.out")), () -> linkTraced(sources, line, target));
        }
        return status;
    }

    private boolean linkTraced(List<Input> sources, CommandLine line, Target target) throws IOException {
        Map<Input, Input> objects = new HashMap<>();
        for (Input source : sources) {
            Path object = compiler.scratch().file(".o");
            if (trace(source, line, target, object)) {
                objects.put(source, new Input(object.toString(), Input.BY_SUFFIX));
            }
        }
        CommandLine traced = line.replacing(objects).without(OptionKind.BYPRODUCT);
        Captured result = compiler.capture(withRuntime(traced, target).add("-w"));
        if (result.failed()) {
            warnUntraced(sources, "the traced code does not link: " + result.cause());
        }
        return !result.failed();
    }

    private boolean trace(Input source, CommandLine line, Target target, Path object) throws IOException {
        return new TracedObject(source, line, target, compiler, Cache.of(shell())).writeTo(object);
    }

    private Words withRuntime(CommandLine line, Target target) throws IOException {
        return new RuntimeLibrary(compiler, target, Cache.of(shell())).addTo(line);
    }

    /**
     * The plain output is out of the way meanwhile, or an interrupted build would take it for up to
     * date. An output such as /dev/null is left alone.
     */
    private void replace(Path output, SecondPass secondPass) throws IOException {
        if (Files.isRegularFile(output, NOFOLLOW_LINKS)) {
            Path plain = Files.move(output, compiler.scratch().file(".plain"), REPLACE_EXISTING);
            if (!secondPass.run()) {
                Files.copy(plain, output, REPLACE_EXISTING, COPY_ATTRIBUTES);
            }
        }
    }

    private boolean isWanted(Input source) {
        return source.isC()
                && !(compiler.isForCxx() && source.language().equals(Input.BY_SUFFIX))
                && !exclusions.excludes(source.path(), shell().directory());
    }

    private boolean canTrace(List<Input> sources, CommandLine line, Target target) {
        if (!target.isSupported()) {
            warnUntraced(sources, "only code for 64-bit Linux can be traced");
        } else if (line.lacksLibc() && !line.has("-r|--?shared")) {
            warnUntraced(sources, "tracing needs the C library, which this command leaves out");
        } else if (line.has("-fpack-struct(=[124])?")) {
            warnUntraced(sources, "-fpack-struct would change the structures that it shares with the runtime");
        } else if (!sources.stream().allMatch(this::canReadAgain)) {
            warnUntraced(sources, "a named pipe cannot be read twice");
        } else {
            return true;
        }
        return false;
    }

    private boolean canReadAgain(Input source) {
        return source.isStandardInput()
                || source.path().equals("/dev/null")
                || Files.isRegularFile(shell().resolve(source.path()));
    }

    private void warnUntraced(List<Input> sources, String reason) {
        String others = sources.size() > 1 ? " and the other sources are" : " is";
        shell().warn(sources.get(0).path() + others + " compiled untraced: " + reason);
    }

    private Shell shell() {
        return compiler.shell();
    }
}

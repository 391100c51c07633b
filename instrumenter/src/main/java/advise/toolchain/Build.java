package advise.toolchain;

import advise.toolchain.Argument.Input;
import advise.toolchain.Shell.Captured;
import advise.toolchain.TracedObject.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;

/**
 * One compiler command, in two passes. The first is the user's own command, so its diagnostics,
 * exit status and dependency files are exactly the plain build's; -fsyntax-only would miss the
 * warnings of gcc's later passes, and so change what configure scripts find. The second pass
 * silently replaces the output with a traced one. It runs at the same time, on other threads, and
 * waits for the first only to write that output.
 */
record Build(RealCompiler compiler, Scope scope) {
    /** Options for further files, which are named after the object or which both passes would write at once. */
    private static final String WRITES_MORE = "-gsplit-dwarf.*|--?coverage|-Wa,.*|-Xassembler.*"
            + "|-f(test-coverage|(auto-)?profile.*|branch-probabilities|callgraph-info.*|save-optimization-record.*)";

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
        Files.copy(shell().standardInput(), copy, StandardCopyOption.REPLACE_EXISTING);
        return new Build(compiler.reading(copy), scope);
    }

    /** One by one, since gcc keeps the objects of the good files when another file has an error. */
    private int compileEach(CommandLine line) throws IOException {
        if (line.sources().stream().noneMatch(this::isWanted)
                || (line.sources().size() > 1 && line.output().isPresent())) {
            return compiler.run(line.words());
        }
        List<Input> sources = line.sources().stream().distinct().toList();
        try (Workers workers = new Workers(shell())) {
            Map<Input, Replacement> replacements = new HashMap<>();
            List<Future<List<String>>> warnings = new ArrayList<>();
            for (Input source : lastOfEachName(sources)) {
                Path object = shell().resolve(line.output().orElse(source.stem() + ".o"));
                Replacement replacement = new Replacement(object, compiler.scratch());
                replacements.put(source, replacement);
                warnings.add(workers.start(() -> replaceObject(source, line, object, replacement)));
            }
            if (sources.size() == 1 && !line.has(WRITES_MORE)) {
                replacements.values().forEach(Replacement::holdPlain);
            }
            int worst = 0;
            for (Input source : sources) {
                int status = compiler.run(line.only(source).words());
                worst = Math.max(worst, status);
                Replacement replacement = replacements.get(source);
                if (replacement != null && !replacement.clearAfter(status) && sources.size() == 1) {
                    return status;
                }
            }
            workers.results(warnings).stream().flatMap(List::stream).forEach(shell()::warn);
            return worst;
        }
    }

    /** a/x.c and b/x.c both make x.o, and the later one stays. */
    private List<Input> lastOfEachName(List<Input> sources) {
        Map<String, Input> last = new HashMap<>();
        sources.forEach(source -> last.put(source.stem(), source));
        return sources.stream()
                .filter(source -> source.equals(last.get(source.stem())))
                .filter(this::isWanted)
                .toList();
    }

    /** Returns the warnings. */
    private List<String> replaceObject(Input source, CommandLine line, Path object, Replacement replacement)
            throws IOException {
        boolean inPlace = line.has(WRITES_MORE);
        Path made = inPlace ? object : compiler.scratch().file(".o");
        Outcome outcome;
        try {
            Optional<String> obstacle = obstacle(List.of(source), line);
            outcome = obstacle.isPresent()
                    ? Outcome.untraced(obstacle.get())
                    : traced(source, line).writeTo(made, () -> {
                        replacement.releasePlain();
                        return !inPlace || replacement.isCleared();
                    });
        } finally {
            replacement.releasePlain();
        }
        if (!replacement.isCleared()) {
            return List.of();
        } else if (!outcome.traced()) {
            replacement.restore();
        } else if (!inPlace) {
            Files.copy(made, object, StandardCopyOption.REPLACE_EXISTING);
        }
        return outcome.warnings();
    }

    private int link(CommandLine line) throws IOException {
        Target target = Target.of(line, compiler);
        List<Input> sources = line.sources().stream().filter(this::isWanted).toList();
        if (sources.isEmpty()) {
            return linkPlain(line, target);
        }
        Optional<String> obstacle =
                target.isSupported() ? obstacle(sources, line) : Optional.of(untraced(sources, Target.UNSUPPORTED));
        if (obstacle.isPresent()) {
            int status = linkPlain(line, target);
            obstacle.filter(warning -> status == 0).ifPresent(shell()::warn);
            return status;
        }
        try (Workers workers = new Workers(shell())) {
            List<Path> objects = new ArrayList<>();
            List<Future<Outcome>> jobs = new ArrayList<>();
            for (Input source : sources) {
                Path object = compiler.scratch().file(".o");
                objects.add(object);
                jobs.add(workers.start(() -> traced(source, line).writeTo(object, () -> true)));
            }
            int status = linkPlain(line, target);
            Replacement program = new Replacement(shell().resolve(line.output().orElse("a.out")), compiler.scratch());
            if (program.clearAfter(status) && !linkTraced(sources, objects, workers.results(jobs), line, target)) {
                program.restore();
            }
            return status;
        }
    }

    private int linkPlain(CommandLine line, Target target) throws IOException {
        return compiler.run(target.isSupported() ? withRuntime(line, target).toList() : line.words());
    }

    private boolean linkTraced(
            List<Input> sources, List<Path> objects, List<Outcome> outcomes, CommandLine line, Target target)
            throws IOException {
        Map<Input, Input> replaced = new HashMap<>();
        for (int i = 0; i < sources.size(); i++) {
            outcomes.get(i).warnings().forEach(shell()::warn);
            if (outcomes.get(i).traced()) {
                replaced.put(sources.get(i), new Input(objects.get(i).toString(), Input.BY_SUFFIX));
            }
        }
        if (line.inputs().equals(line.sources()) && !line.has("-r|--?shared|-L.*")) {
            scope.requireFocusAmong(outcomes.stream()
                    .flatMap(outcome -> outcome.focused().stream())
                    .toList());
        }
        CommandLine traced = line.replacing(replaced).without(OptionKind.BYPRODUCT);
        Captured result = compiler.capture(withRuntime(traced, target).add("-w"));
        if (result.failed()) {
            shell().warn(untraced(sources, "the traced code does not link: " + result.cause()));
        }
        return !result.failed();
    }

    private TracedObject traced(Input source, CommandLine line) throws IOException {
        return new TracedObject(source, line, compiler, Cache.of(shell()), scope.focus());
    }

    private Words withRuntime(CommandLine line, Target target) throws IOException {
        return new RuntimeLibrary(compiler, target, Cache.of(shell())).addTo(line);
    }

    private boolean isWanted(Input source) {
        return source.isC()
                && !(compiler.isForCxx() && source.language().equals(Input.BY_SUFFIX))
                && !scope.exclusions().excludes(source.path(), shell().directory());
    }

    /** The warning, if these sources cannot be traced at all. */
    private Optional<String> obstacle(List<Input> sources, CommandLine line) {
        String reason;
        if (line.lacksLibc() && !line.has("-r|--?shared")) {
            reason = "tracing needs the C library, which this command leaves out";
        } else if (line.has("-fpack-struct(=[124])?")) {
            reason = "-fpack-struct would change the structures that it shares with the runtime";
        } else if (!sources.stream().allMatch(this::canReadAgain)) {
            reason = "a named pipe cannot be read twice";
        } else {
            return Optional.empty();
        }
        return Optional.of(untraced(sources, reason));
    }

    private boolean canReadAgain(Input source) {
        return source.isStandardInput()
                || source.path().equals("/dev/null")
                || Files.isRegularFile(shell().resolve(source.path()));
    }

    private static String untraced(List<Input> sources, String reason) {
        String others = sources.size() > 1 ? " and the other sources are" : " is";
        return sources.get(0).path() + others + " compiled untraced: " + reason;
    }

    private Shell shell() {
        return compiler.shell();
    }
}

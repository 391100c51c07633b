package advise.toolchain;

import advise.model.Refusal;
import advise.toolchain.CompilationDatabase.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * {@code -p compile_commands.json}: repeats a project's compiler commands with tracing, on all
 * cores. The database holds no link commands. Given link arguments, we link all objects and leave
 * the project's own alone; given none, we replace the project's objects for the user to link.
 */
record DatabaseBuild(Request request, Shell shell, Scratch scratch) {
    private record Job(Build build, List<String> words) {}

    int run(Path database) throws IOException {
        List<Entry> entries = CompilationDatabase.read(database);
        return request.words().isEmpty() ? replaceObjects(entries) : link(entries);
    }

    private int replaceObjects(List<Entry> entries) throws IOException {
        List<Job> jobs = new ArrayList<>();
        for (Entry entry : entries) {
            Job job = job(entry);
            // Make creates an object's folder only when it gets there.
            Path output = entry.directory()
                    .resolve(CommandLine.parse(job.words()).output().orElse("a.o"));
            Files.createDirectories(output.resolveSibling("."));
            jobs.add(job);
        }
        int status = runAll(jobs);
        if (status == 0) {
            shell.say("the objects are rebuilt; link them with advise-cc, or add -o PROGRAM to this command");
        }
        return status;
    }

    private int link(List<Entry> entries) throws IOException {
        List<Job> jobs = new ArrayList<>();
        Words objects = new Words();
        Set<Path> seen = new HashSet<>();
        for (Entry entry : entries) {
            Job job = job(entry);
            CommandLine line = CommandLine.parse(job.words());
            // A library that is built both static and shared lists each file twice.
            if (line.sources().stream().anyMatch(source -> !source.isHeader()) && seen.add(entry.file())) {
                Path object = scratch.file("-" + entry.file().getFileName() + ".o");
                objects.add(object);
                jobs.add(new Job(job.build(), compileTo(object, line)));
            }
        }
        if (jobs.isEmpty()) {
            throw new Refusal("no command in " + request.database().orElseThrow() + " compiles a source file");
        }
        int status = runAll(jobs);
        return status != 0
                ? status
                : linker(jobs).run(objects.addAll(request.words()).toList());
    }

    private static List<String> compileTo(Path object, CommandLine line) {
        return new Words()
                .addAll(line.without(OptionKind.OUTPUT)
                        .without(OptionKind.BYPRODUCT)
                        .words())
                .add("-c", "-o", object)
                .toList();
    }

    /** C++ objects need the C++ driver's libraries. */
    private Build linker(List<Job> jobs) {
        List<RealCompiler> compilers =
                jobs.stream().map(job -> job.build().compiler()).toList();
        RealCompiler chosen =
                compilers.stream().filter(RealCompiler::isForCxx).findFirst().orElse(compilers.get(0));
        return new Build(
                new RealCompiler(chosen.command(), shell, scratch), Scope.of(request.excluded(), List.of(), shell));
    }

    private Job job(Entry entry) throws IOException {
        Shell there = shell.in(entry.directory());
        Request recorded = Request.parse(entry.words(), entry.directory());
        CompilerChoice choice = CompilerChoice.of(recorded.words(), there);
        if (choice.arguments().size() == recorded.words().size()) {
            throw new Refusal("cannot find '" + entry.words().get(0) + "', the compiler of " + entry.file());
        }
        List<String> excluded = Stream.concat(request.excluded().stream(), recorded.excluded().stream())
                .toList();
        List<String> focused = request.focused().isEmpty() ? recorded.focused() : request.focused();
        RealCompiler compiler = new RealCompiler(choice.command(), there, scratch);
        return new Job(new Build(compiler, Scope.of(excluded, focused, there)), choice.arguments());
    }

    private int runAll(List<Job> jobs) throws IOException {
        try (Workers workers = new Workers(shell)) {
            return Collections.max(workers.results(jobs.stream()
                    .map(job -> workers.start(() -> job.build().run(job.words())))
                    .toList()));
        }
    }
}

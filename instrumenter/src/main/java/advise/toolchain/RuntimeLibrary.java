package advise.toolchain;

import advise.model.Refusal;
import advise.runtime.RuntimeSources;
import advise.toolchain.Shell.Captured;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Adds the native runtime to a link. A process must have one runtime, or accesses would be missed.
 * So a program holds it and exports it, and a shared library only refers to it, with libadvise
 * behind it for programs that have none. A copy inside each library would not do: version scripts
 * and RTLD_LOCAL would keep the copies apart.
 */
record RuntimeLibrary(RealCompiler compiler, Target target, Cache cache) {
    /** Without -fno-builtin, loops become calls of memset and strlen, which the program may have replaced. Vectors made of neighbouring fields stall on the stores before them. */
    private static final List<String> BUILD_OPTIONS =
            List.of("-std=gnu11", "-O2", "-fPIC", "-fno-builtin", "-fno-tree-slp-vectorize", "-w");

    /** Parts of the C library that glibc kept apart before version 2.34. */
    private static final List<String> LIBRARIES = List.of("-lpthread", "-ldl");

    /** The words of {@code line} with the runtime added. -Xlinker keeps commas and -x from touching a path. */
    Words addTo(CommandLine line) throws IOException {
        if (line.has("--?shared")) {
            Path library = sharedLibrary();
            String folder = String.valueOf(library.getParent());
            return new Words().addAll(line.words()).add("-Xlinker", library, "-Xlinker", "-rpath", "-Xlinker", folder);
        }
        if (line.has("-r") || line.lacksLibc()) {
            return new Words().addAll(line.words());
        }
        Words words = new Words()
                .add("-Xlinker", object(), "-Xlinker", LinkRecord.object(line, compiler, target))
                .addAll(line.words())
                .addAll(LIBRARIES);
        return line.has("--?static(-pie)?")
                ? words
                : words.add("-Xlinker", "--dynamic-list=" + cache.text("exports", "{ __advise_*; };\n"));
    }

    private Path object() throws IOException {
        return cache.get(key(), "runtime.o", output -> {
            Path source = RuntimeSources.extractTo(output.resolveSibling("source"));
            build(new Words().addAll(BUILD_OPTIONS).add("-c", "-x", "c", source, "-o", output));
        });
    }

    /**
     * Its name depends on the sources alone, so libraries from different compilers share one. It is
     * never unloaded, since it has a profile to write at exit.
     */
    private Path sharedLibrary() throws IOException {
        String name = "libadvise-" + Cache.digest(sources()).substring(0, 12) + ".so";
        return cache.get(
                key(),
                name,
                output -> build(new Words()
                        .add("-shared", "-Wl,-z,nodelete,-soname," + name, object(), "-o", output)
                        .addAll(LIBRARIES)));
    }

    /** The runtime with its bridge to a JVM. Binding its hooks within the library lets the compiler inline them there. */
    Path forJava(Path headers) throws IOException {
        return cache.get(key(), "libadvise-jni.so", output -> {
            Path source =
                    RuntimeSources.extractTo(output.resolveSibling("source")).resolveSibling("jni.c");
            build(new Words()
                    .addAll(BUILD_OPTIONS)
                    .add("-shared", "-fno-semantic-interposition", "-Wl,-Bsymbolic,-z,nodelete")
                    .add("-I", headers, "-I", headers.resolve("linux"), source, "-o", output)
                    .addAll(LIBRARIES));
        });
    }

    private void build(Words arguments) throws IOException {
        Captured result = compiler.capture(arguments.addAll(target.options()));
        if (result.failed()) {
            throw new Refusal(compiler.command().get(0) + " cannot build the tracing runtime: " + result.cause());
        }
    }

    private String key() throws IOException {
        // gcc prints its macros in an order that is not promised to repeat.
        List<String> macros = target.macros().lines().sorted().toList();
        return List.of(compiler.command(), target.options(), macros, BUILD_OPTIONS, sources())
                .toString();
    }

    private static String sources() throws IOException {
        return RuntimeSources.files().toString();
    }
}

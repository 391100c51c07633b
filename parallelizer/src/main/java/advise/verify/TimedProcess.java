package advise.verify;

import advise.toolchain.Shell;
import advise.toolchain.Streams;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;

/** Runs a command under a time limit, with its output in files. Nothing that it started outlives the limit, or us. */
final class TimedProcess {
    private TimedProcess() {}

    /** {@code store} is a folder for the output. */
    static Outcome run(List<String> command, Shell shell, Path input, double seconds, Path store) throws IOException {
        Path out = Files.createTempFile(store, "", ".out");
        Path err = Files.createTempFile(store, "", ".err");
        var streams = new Streams(
                Redirect.from(input.toFile()),
                Redirect.to(out.toFile()),
                Redirect.to(err.toFile()),
                shell.streams().out(),
                shell.streams().err());
        long start = System.nanoTime();
        Process process = new Shell(shell.directory(), shell.environment(), streams).start(command);
        OptionalInt status = await(process, seconds);
        Map<String, Path> outputs = new LinkedHashMap<>();
        outputs.put(Outcome.OUTPUT, out);
        outputs.put(Outcome.ERRORS, err);
        return new Outcome(status, status.isPresent() ? (System.nanoTime() - start) / 1e9 : seconds, outputs);
    }

    private static OptionalInt await(Process process, double seconds) throws IOException {
        var onShutdown = new Thread(() -> kill(process));
        Runtime.getRuntime().addShutdownHook(onShutdown);
        try {
            boolean ended = process.waitFor((long) (seconds * 1000), TimeUnit.MILLISECONDS);
            return ended ? OptionalInt.of(process.exitValue()) : OptionalInt.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        } finally {
            kill(process);
            try {
                Runtime.getRuntime().removeShutdownHook(onShutdown);
            } catch (IllegalStateException ignored) {
                // A signal is ending the JVM already.
            }
        }
    }

    private static void kill(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }
    }
}

package advise.toolchain;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Works on the files of one command on all cores, in the order given. Closing abandons what is left. */
final class Workers implements AutoCloseable {
    /** Enough to stop a compiler, which would otherwise write into a scratch folder that is being removed. */
    private static final int GRACE_MILLISECONDS = 500;

    private final ExecutorService pool =
            Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors(), DeepStack::thread);
    private final Shell shell;

    Workers(Shell shell) {
        this.shell = shell;
    }

    <T> Future<T> start(Callable<T> job) {
        return pool.submit(job);
    }

    /** Waits for the jobs, and throws what the first to fail has thrown. */
    <T> List<T> results(List<Future<T>> jobs) throws IOException {
        List<T> results = new ArrayList<>();
        try (Progress progress = new Progress(shell)) {
            for (Future<T> job : jobs) {
                // One file is one step of some make, which shows its own progress.
                progress.show(jobs.size() == 1 ? "" : "compiling file " + (results.size() + 1) + " of " + jobs.size());
                results.add(result(job));
            }
        }
        return results;
    }

    static <T> T result(Future<T> job) throws IOException {
        try {
            return job.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        }
    }

    @Override
    public void close() {
        pool.shutdownNow();
        try {
            pool.awaitTermination(GRACE_MILLISECONDS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

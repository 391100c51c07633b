package advise.toolchain;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * An output that the plain pass writes and the traced pass then writes again. The plain one is out of the way
 * meanwhile, or an interrupted build would take it for up to date.
 */
final class Replacement {
    private static final int LONGEST_HOLD_SECONDS = 1;

    private final Path output;
    private final Path plain;
    private final CompletableFuture<Boolean> cleared = new CompletableFuture<>();
    private final CountDownLatch held = new CountDownLatch(1);

    Replacement(Path output, Scratch scratch) throws IOException {
        this.output = output;
        plain = scratch.file(".plain");
    }

    /**
     * Waits for {@link #releasePlain}, but not so long that error messages would be late. The JVM keeps two cores busy
     * while it rewrites, and the plain pass still ends before the traced one.
     */
    void holdPlain() {
        try {
            held.await(LONGEST_HOLD_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void releasePlain() {
        held.countDown();
    }

    /** Takes the plain pass's status, and returns whether to replace. An output such as /dev/null is left alone. */
    boolean clearAfter(int status) throws IOException {
        boolean wanted = status == 0 && Files.isRegularFile(output, NOFOLLOW_LINKS);
        if (wanted) {
            Files.move(output, plain, REPLACE_EXISTING);
        }
        cleared.complete(wanted);
        return wanted;
    }

    /** Waits for {@link #clearAfter}, and gives its answer. */
    boolean isCleared() throws IOException {
        return Workers.result(cleared);
    }

    void restore() throws IOException {
        Files.copy(plain, output, REPLACE_EXISTING, COPY_ATTRIBUTES);
    }
}

package advise.toolchain;

import advise.c.trace.TracedSource;
import advise.model.Compilation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Traces a tiny program and throws the result away. Most of a small file's time goes to code that runs for the first
 * time, and a second core can get that done while the first still waits for the preprocessor and reads headers.
 */
public final class Rehearsal {
    private Rehearsal() {}

    /** Does nothing for a command that names no C file. */
    public static void startFor(List<String> words) {
        if (Runtime.getRuntime().availableProcessors() > 1 && words.stream().anyMatch(word -> word.endsWith(".c"))) {
            Thread thread = new Thread(Rehearsal::rehearse, "rehearsal");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void rehearse() {
        try (InputStream program = Rehearsal.class.getResourceAsStream("rehearsal.i")) {
            TracedSource.of(program.readAllBytes(), new Compilation("rehearsal.c", "/nonexistent", List.of()))
                    .text();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

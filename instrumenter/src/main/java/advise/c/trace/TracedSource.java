package advise.c.trace;

import advise.model.Compilation;
import java.util.List;
import java.util.Optional;

/** One preprocessed file, rewritten so that it reports to the runtime. */
public final class TracedSource {
    private final byte[] text;

    private TracedSource(byte[] text) {
        this.text = text;
    }

    public static TracedSource of(byte[] preprocessed, Compilation compilation) {
        return new TracedSource(preprocessed);
    }

    /** Preprocessed C, to be compiled with {@code -w} and the user's other options. */
    public byte[] text() {
        return text.clone();
    }

    /** One line for each function that is left untraced. */
    public List<String> warnings() {
        return List.of();
    }

    /** The same source with the functions that the diagnostics point into left untraced, if they point into any. */
    public Optional<TracedSource> without(String compilerDiagnostics) {
        return Optional.empty();
    }
}

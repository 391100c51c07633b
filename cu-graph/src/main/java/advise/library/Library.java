package advise.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** The models of libc and of the compilers' built-in functions, by name. */
public final class Library {
    private static final String BUILTIN = "__builtin_";

    static final Table TABLE = load();

    private Library() {}

    /**
     * The model of the function {@code name}; {@code __builtin_memcpy} has that of {@code memcpy}. The caller decides
     * whether the name means libc's function, since a program may define its own {@code index} or {@code y1}.
     */
    public static Optional<LibraryFunction> find(String name) {
        if (name.contains(".")) {
            return Optional.of(JdkCalls.model(name));
        }
        Optional<LibraryFunction> exact = TABLE.find(name);
        return exact.isEmpty() && name.startsWith(BUILTIN) ? TABLE.find(name.substring(BUILTIN.length())) : exact;
    }

    private static Table load() {
        try (InputStream in = Library.class.getResourceAsStream("libc.txt")) {
            return new Table(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package advise.advisor;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed when first needed. Most code never ran, and costs no analysis. */
final class Lazy<T> {
    private final Supplier<T> source;
    private @Nullable T value;

    Lazy(Supplier<T> source) {
        this.source = source;
    }

    T get() {
        if (value == null) {
            value = source.get();
        }
        return value;
    }
}

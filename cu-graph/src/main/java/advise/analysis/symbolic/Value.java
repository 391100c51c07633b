package advise.analysis.symbolic;

import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Symbol;
import advise.model.Type;
import org.jspecify.annotations.Nullable;

/**
 * What an expression yields. The polynomial of an integer whose arithmetic wraps is right only modulo the size of its
 * type, until {@link Integers#exact} settles it. Values that are no integers or pointers are single symbols.
 *
 * @param path for a pointer, what it points to
 */
record Value(Type type, Poly poly, @Nullable Path path) {
    static Value of(Type type, Poly poly) {
        return new Value(type, poly, null);
    }

    static Value of(Type type, Symbol symbol) {
        return new Value(type, Poly.of(symbol), type == Type.POINTER ? new Path.Pointee(symbol) : null);
    }
}

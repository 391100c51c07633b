package advise.advisor.proof;

import advise.analysis.algebra.Poly;
import advise.analysis.symbolic.Path;
import advise.analysis.symbolic.Reference;
import advise.findings.Guard;
import java.util.Optional;

/** The lowest and the highest element that an access may touch while some loops run. */
record Hull(Path first, Path last) {
    /** Finds the least or the greatest value of a polynomial. */
    interface Extremes {
        Optional<Poly> of(Poly poly, boolean greatest);
    }

    static Optional<Hull> of(Reference access, Extremes extremes) {
        return access.place()
                .flatMap(Reference.Bytes::path)
                .flatMap(path -> end(path, extremes, false)
                        .flatMap(first -> end(path, extremes, true).map(last -> new Hull(first, last))));
    }

    /** The hull around both, if their subscripts differ only by constants. */
    Optional<Hull> with(Hull other) {
        return outer(first, other.first, false)
                .flatMap(lowest -> outer(last, other.last, true).map(highest -> new Hull(lowest, highest)));
    }

    Optional<Guard.Range> spelled(Terms terms) {
        return terms.of(first).flatMap(lowest -> terms.of(last).map(highest -> new Guard.Range(lowest, highest)));
    }

    private static Optional<Path> end(Path path, Extremes extremes, boolean upper) {
        if (path instanceof Path.Index element) {
            return end(element.base(), extremes, upper)
                    .flatMap(base -> extremes.of(element.index(), upper)
                            .map(index -> new Path.Index(base, index, element.rank(), element.unit())));
        }
        return path instanceof Path.Member member
                ? end(member.base(), extremes, upper).map(base -> new Path.Member(base, member.name(), member.array()))
                : Optional.of(path);
    }

    private static Optional<Path> outer(Path one, Path other, boolean upper) {
        if (one instanceof Path.Index element && other instanceof Path.Index second) {
            Poly gap = second.index().minus(element.index());
            Poly index = gap.constant() > 0 == upper ? second.index() : element.index();
            return outer(element.base(), second.base(), upper)
                    .filter(base -> gap.isConstant())
                    .map(base -> new Path.Index(base, index, element.rank(), element.unit()));
        } else if (one instanceof Path.Member member && other instanceof Path.Member second) {
            // Different members of the elements of one array lie within those elements.
            return outer(member.base(), second.base(), upper)
                    .filter(base -> member.name().equals(second.name()))
                    .map(base -> new Path.Member(base, member.name(), member.array()));
        }
        return Optional.of(one).filter(other::equals);
    }
}

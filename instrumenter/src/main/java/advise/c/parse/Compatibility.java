package advise.c.parse;

import advise.c.syntax.CType;
import java.util.OptionalLong;

/** Whether two types are compatible in C's sense, as {@code _Generic} asks it. */
final class Compatibility {
    /** In order, so that the answer for a whole is the least of those for its parts. */
    enum Answer {
        NO,
        /** It depends on an unknown type or on a length that did not fold. */
        UNSURE,
        YES;

        private static Answer of(boolean holds) {
            return holds ? YES : NO;
        }

        private Answer and(Answer other) {
            return compareTo(other) <= 0 ? this : other;
        }
    }

    private Compatibility() {}

    static boolean same(CType a, CType b) {
        return of(a, b) == Answer.YES;
    }

    static Answer of(CType a, CType b) {
        if (a instanceof CType.Unknown || b instanceof CType.Unknown) {
            return Answer.UNSURE;
        } else if (a instanceof CType.VaList != b instanceof CType.VaList) {
            return a.isArithmetic() || b.isArithmetic() ? Answer.NO : Answer.UNSURE;
        } else if (a.getClass() != b.getClass() || !sameQualifiers(a, b)) {
            return Answer.NO;
        } else if (a instanceof CType.Int x && b instanceof CType.Int y) {
            boolean oneEnumeration = x.enumeration() == y.enumeration() || x.enumeration() == 0 || y.enumeration() == 0;
            return Answer.of(
                    oneEnumeration && x.rank() == y.rank() && x.bits() == y.bits() && x.signed() == y.signed());
        } else if (a instanceof CType.Floating x && b instanceof CType.Floating y) {
            return Answer.of(x.precision() == y.precision());
        } else if (a instanceof CType.Complex x && b instanceof CType.Complex y) {
            return of(x.part(), y.part());
        } else if (a instanceof CType.Pointer x && b instanceof CType.Pointer y) {
            return of(x.target(), y.target());
        } else if (a instanceof CType.Struct x && b instanceof CType.Struct y) {
            return Answer.of(x.definition().equals(y.definition()));
        } else if (a instanceof CType.Vector x && b instanceof CType.Vector y) {
            return of(x.element(), y.element()).and(lengths(x.length(), y.length()));
        } else if (a instanceof CType.Array x && b instanceof CType.Array y) {
            boolean bothFixed = x.extent() == CType.Extent.FIXED && y.extent() == CType.Extent.FIXED;
            return of(x.element(), y.element()).and(bothFixed ? lengths(x.length(), y.length()) : Answer.YES);
        } else if (a instanceof CType.Function x && b instanceof CType.Function y) {
            return functions(x, y);
        }
        return Answer.YES;
    }

    private static boolean sameQualifiers(CType a, CType b) {
        return (a.qualifiers().isEmpty() && b.qualifiers().isEmpty())
                || a.qualifiers().equals(b.qualifiers());
    }

    private static Answer lengths(OptionalLong a, OptionalLong b) {
        return a.isPresent() && b.isPresent() ? Answer.of(a.equals(b)) : Answer.UNSURE;
    }

    private static Answer functions(CType.Function a, CType.Function b) {
        Answer answer = of(a.result(), b.result()).and(Answer.of(a.variadic() == b.variadic()));
        if (!a.prototyped() || !b.prototyped()) {
            return answer;
        } else if (a.parameters().size() != b.parameters().size()) {
            return Answer.NO;
        }
        for (int index = 0; index < a.parameters().size(); index++) {
            answer = answer.and(of(a.parameters().get(index), b.parameters().get(index)));
        }
        return answer;
    }
}

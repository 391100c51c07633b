package advise.flow;

import static org.assertj.core.api.Assertions.assertThat;

import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AffineTest {
    private static final Expr X = new Expr.Scalar(Type.I32, 0);
    private static final Expr Y = new Expr.Scalar(Type.I32, 1);
    private static final Expr THREE = new Expr.Constant(Type.I32, "3");

    @Test
    void likeTermsAreCollected() {
        Expr tripled = operation(Type.I32, Operator.MULTIPLY, THREE, operation(Type.I32, Operator.ADD, X, THREE));
        assertThat(read(operation(Type.I32, Operator.SUBTRACT, tripled, X), 32))
                .isEqualTo(new Affine(9, Map.of(X, 2L)));
    }

    @Test
    void aProductOfVariablesIsOneTerm() {
        Expr product = operation(Type.I32, Operator.MULTIPLY, X, Y);
        assertThat(read(product, 32)).isEqualTo(Affine.of(product));
    }

    @Test
    void whatMayWrapBelowTheWantedWidthIsOneTerm() {
        Expr narrowed = operation(Type.U8, Operator.CONVERT, operation(Type.I32, Operator.ADD, X, THREE));
        assertThat(read(narrowed, 32)).isEqualTo(Affine.of(narrowed));
        assertThat(read(narrowed, 8)).isEqualTo(new Affine(3, Map.of(X, 1L)));
    }

    @ParameterizedTest
    @CsvSource({
        "I64,U32,true",
        "I32,U32,false",
        "U64,I8,false",
        "F64,I32,true",
        "F32,I32,false",
        "I64,F32,false",
        "U8,BOOL,true"
    })
    void aTypeHoldsAnotherIfNoValueChanges(Type wide, Type narrow, boolean holds) {
        assertThat(Ranges.holds(wide, narrow)).isEqualTo(holds);
    }

    private static Affine read(Expr expr, int bits) {
        return Affine.of(expr, bits, Optional::of).orElseThrow();
    }

    private static Expr operation(Type type, Operator operator, Expr... operands) {
        return new Expr.Operation(type, operator, List.of(operands));
    }
}

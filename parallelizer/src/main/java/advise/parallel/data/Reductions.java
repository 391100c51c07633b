package advise.parallel.data;

import advise.findings.Reducer;
import java.util.Optional;

/** The C for reducing by hand. A copy starts from the operator's identity, or from the original where that is harmless. */
final class Reductions {
    private Reductions() {}

    static Optional<String> identity(Reducer operator) {
        return switch (operator) {
            case SUM, BIT_XOR, BIT_OR -> Optional.of("0");
            case PRODUCT -> Optional.of("1");
            default -> Optional.empty();
        };
    }

    /** A copy of a truth value is 0, 1, or the original if it was never updated; and then the original must stay. */
    static String merge(Reducer operator, String shared, String mine) {
        String assignment = ") " + shared + " = " + mine + ";";
        return switch (operator) {
            case MIN -> "if (" + mine + " < " + shared + assignment;
            case MAX -> "if (" + mine + " > " + shared + assignment;
            case OR -> "if (" + mine + " == 1" + assignment;
            case AND -> "if (" + mine + " == 0 || (" + mine + " == 1 && " + shared + " != 0)" + assignment;
            default -> shared + " " + operator.symbol() + "= " + mine + ";";
        };
    }
}

package advise.parallel.loops;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A sum in C, computed as {@code long}.
 *
 * @param terms each with its sign in front, as in {@code "+ n"}
 */
record Amount(long constant, List<String> terms) {
    static final Amount ZERO = new Amount(0, List.of());

    static Amount of(String text) {
        return text.matches("-?\\d{1,18}L?")
                ? new Amount(Long.parseLong(text.replace("L", "")), List.of())
                : term(text.matches("\\w+") ? text : "(" + text + ")");
    }

    static Amount term(String operand) {
        return new Amount(0, List.of("+ " + operand));
    }

    boolean isConstant() {
        return terms.isEmpty();
    }

    Amount plus(Amount other) {
        return new Amount(
                constant + other.constant,
                Stream.concat(terms.stream(), other.terms.stream()).toList());
    }

    Amount negated() {
        return new Amount(
                -constant,
                terms.stream()
                        .map(term -> (term.startsWith("+") ? "-" : "+") + term.substring(1))
                        .toList());
    }

    /** The factor is a {@code long}, and comes first so that the product is one. */
    Amount times(String factor) {
        return new Amount(
                0,
                parts().map(part -> part.substring(0, 2)
                                + factor
                                + (part.substring(2).equals("1") ? "" : " * " + part.substring(2)))
                        .toList());
    }

    /** By itself. If {@code wide} it is a {@code long}, unless it is 1 or -1. */
    String alone(boolean wide) {
        if (isConstant()) {
            return constant + (wide && Math.abs(constant) > 1 ? "L" : "");
        }
        String sum = after("").strip();
        boolean negative = sum.startsWith("-");
        String cast = (wide || negative) && !sum.startsWith("(long)", 2) ? "(long)" : "";
        return (negative ? "-" : "") + cast + sum.substring(2);
    }

    /** As in {@code first + 2 * n}. */
    String after(String base) {
        return Stream.concat(Stream.of(base), parts()).collect(joining(" "));
    }

    /** The expression that moves a variable by it, unless it is nothing. */
    Optional<String> moving(String variable) {
        List<String> parts = parts().toList();
        if (parts.size() != 1) {
            return Optional.of(variable + " = " + after(variable)).filter(move -> !parts.isEmpty());
        }
        String sign = parts.get(0).substring(0, 1);
        String size = parts.get(0).substring(2);
        return Optional.of(
                size.equals("1") && !variable.startsWith("*")
                        ? variable + sign + sign
                        : variable + " " + sign + "= " + size);
    }

    private Stream<String> parts() {
        return Stream.concat(
                terms.stream(),
                constant == 0 ? Stream.empty() : Stream.of((constant > 0 ? "+ " : "- ") + Math.abs(constant)));
    }
}

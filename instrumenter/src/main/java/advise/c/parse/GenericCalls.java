package advise.c.parse;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Qualifiers;
import advise.c.syntax.Types;
import java.util.List;
import java.util.OptionalLong;

/** The result types of calls that depend on their arguments: type-generic builtins and clang's overloads. */
final class GenericCalls {
    private GenericCalls() {}

    static CType builtinResult(String name, List<Expression> arguments) {
        if (arguments.isEmpty()) {
            return Types.UNKNOWN;
        }
        CType first = arguments.get(0).type().decayed();
        return switch (Builtins.rule(name.replaceFirst("_(1|2|4|8|16)$", ""))) {
            case "as first" -> first;
            case "as target" ->
                first instanceof CType.Pointer pointer ? pointer.target().unqualified() : Types.UNKNOWN;
            case "as element" -> first instanceof CType.Vector vector ? vector.element() : Types.UNKNOWN;
            case "as complex" -> new CType.Complex(first, Qualifiers.NONE);
            case "as shuffle" ->
                first instanceof CType.Vector vector
                        ? new CType.Vector(vector.element(), OptionalLong.of(arguments.size() - 2L), Qualifiers.NONE)
                        : Types.UNKNOWN;
            case "as tgmath" -> tgmathResult(arguments);
            default -> Types.UNKNOWN;
        };
    }

    /** The overload whose parameters are the arguments' types, or else their promoted types. */
    static CType overloadResult(List<CType.Function> overloads, List<Expression> arguments) {
        List<CType> exact =
                arguments.stream().map(each -> each.type().decayed()).toList();
        List<CType> promoted = arguments.stream().map(Conversions::promoted).toList();
        for (List<CType> types : List.of(exact, promoted)) {
            for (CType.Function overload : overloads) {
                if (Compatibility.same(overload, new CType.Function(overload.result(), types, false, true))) {
                    return overload.result();
                }
            }
        }
        List<CType> results = overloads.stream()
                .filter(overload -> !exact.isEmpty()
                        && overload.parameters().size() == exact.size()
                        && Compatibility.same(overload.parameters().get(0), exact.get(0)))
                .map(CType.Function::result)
                .distinct()
                .toList();
        return results.size() == 1 ? results.get(0) : Types.UNKNOWN;
    }

    /**
     * gcc's {@code __builtin_tgmath(functions..., arguments...)}. The parameters whose type varies among the functions
     * are generic; their arguments, with integers taken as {@code double}, pick the function.
     */
    private static CType tgmathResult(List<Expression> all) {
        List<CType.Function> functions = all.stream()
                .map(Expression::type)
                .takeWhile(CType.Function.class::isInstance)
                .map(CType.Function.class::cast)
                .toList();
        List<Expression> arguments = all.subList(functions.size(), all.size());
        if (functions.isEmpty()
                || functions.stream().anyMatch(each -> each.parameters().size() != arguments.size())) {
            return Types.UNKNOWN;
        }
        CType wanted = Types.INT;
        int generic = 0;
        for (int index = 0; index < arguments.size(); index++) {
            if (varies(functions, index)) {
                CType type = arguments.get(index).type().decayed();
                wanted = Conversions.common(wanted, type.isInteger() ? Types.DOUBLE : type);
                generic = index;
            }
        }
        for (CType candidate : List.of(wanted, new CType.Complex(wanted, Qualifiers.NONE))) {
            for (CType.Function function : functions) {
                if (!arguments.isEmpty()
                        && Compatibility.same(function.parameters().get(generic), candidate)) {
                    return function.result();
                }
            }
        }
        return functions.stream().map(CType.Function::result).distinct().count() == 1
                ? functions.get(0).result()
                : Types.UNKNOWN;
    }

    private static boolean varies(List<CType.Function> functions, int parameter) {
        return functions.stream()
                        .map(each -> each.parameters().get(parameter))
                        .distinct()
                        .count()
                > 1;
    }
}

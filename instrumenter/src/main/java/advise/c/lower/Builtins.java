package advise.c.lower;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The built-in functions of gcc and clang that a row of the library table cannot describe. */
final class Builtins {
    private static final Pattern ANY = Pattern.compile("__(builtin|atomic|sync|c11_atomic)_.*");
    private static final Pattern UNEVALUATED = Pattern.compile(
            "__builtin_(constant_p|classify_type|(dynamic_)?object_size|assume|va_end|va_arg_pack(_len)?|has_attribute)");
    private static final Pattern IDENTITY = Pattern.compile("__builtin_(expect.*|assume_aligned|unpredictable)");
    private static final Pattern SIMD = Pattern.compile("_mm(256|512)?_.*|__builtin_.*");
    private static final Pattern LIST_START = Pattern.compile("__builtin_(c23_)?va_(start|copy)");

    private Builtins() {}

    static boolean isBuiltin(String name) {
        return ANY.matcher(name).matches();
    }

    static boolean ignoresArguments(Expression.Call call) {
        return is(call, UNEVALUATED);
    }

    static boolean returnsFirstArgument(Expression.Call call) {
        return is(call, IDENTITY) && !call.arguments().isEmpty();
    }

    static boolean startsList(Expression.Call call) {
        return is(call, LIST_START);
    }

    /** An intrinsic that takes or gives vectors, and is handed no pointer. */
    static boolean isVectorArithmetic(Expression.Call call) {
        List<CType> types = call.arguments().stream()
                .map(argument -> argument.type().decayed())
                .toList();
        return is(call, SIMD)
                && call.function().orElseThrow().isSystem()
                && types.stream().noneMatch(type -> type instanceof CType.Pointer || type instanceof CType.Unknown)
                && (call.type() instanceof CType.Vector || types.stream().anyMatch(CType.Vector.class::isInstance));
    }

    /** The function that a call stands for, if it comes from a macro of {@code tgmath.h}. */
    static Optional<String> typeGeneric(Expression.Call call) {
        String name = call.function().map(Symbol::name).orElse("");
        if (name.equals("__builtin_tgmath") && call.arguments().get(0).unwrapped() instanceof Expression.Name first) {
            return Optional.of(first.symbol().name());
        }
        return name.startsWith("__tg_") ? Optional.of(name.substring("__tg_".length())) : Optional.empty();
    }

    private static boolean is(Expression.Call call, Pattern names) {
        return call.function()
                .filter(function -> names.matcher(function.name()).matches())
                .isPresent();
    }
}

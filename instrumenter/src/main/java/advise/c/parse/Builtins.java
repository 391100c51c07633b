package advise.c.parse;

import advise.c.syntax.CType;
import advise.c.syntax.Qualifiers;
import advise.c.syntax.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What compilers know of functions that have no declaration, from the table {@code builtins.txt}. */
final class Builtins {
    private static final String PREFIX = "__builtin_";
    private static final List<String> FAMILIES = List.of(PREFIX, "__atomic_", "__sync_", "__c11_atomic_");
    private static final Map<String, String> FLOATING_SUFFIXES = Map.of(
            "", "double",
            "f", "float",
            "l", "long double",
            "q", "_Float128",
            "f16", "_Float16",
            "f32", "_Float32",
            "f64", "_Float64",
            "f128", "_Float128",
            "f32x", "_Float32x",
            "f64x", "_Float64x");
    private static final Map<String, String> RESULTS = readTable();

    private Builtins() {}

    static boolean isBuiltin(String name) {
        for (String family : FAMILIES) {
            if (name.startsWith(family)) {
                return true;
            }
        }
        return false;
    }

    static String withoutPrefix(String name) {
        return name.startsWith(PREFIX) ? name.substring(PREFIX.length()) : name;
    }

    static boolean neverReturns(String name) {
        return rule(name).equals("never");
    }

    /** The table's entry for a function, or the empty string. */
    static String rule(String name) {
        String plain = withoutPrefix(name);
        String own = isBuiltin(name) ? RESULTS.get("@" + plain) : null;
        return own != null ? own : RESULTS.getOrDefault(plain, "");
    }

    /** The result of an undeclared function; unknown when it depends on the arguments, or for a strange builtin. */
    static CType declaredResult(String name, Dialect dialect) {
        String rule = rule(name);
        if (rule.isEmpty()) {
            return isBuiltin(name) ? Types.UNKNOWN : Types.INT;
        }
        return rule.startsWith("as ") ? Types.UNKNOWN : type(rule, dialect);
    }

    private static CType type(String spelling, Dialect dialect) {
        if (spelling.equals("never")) {
            return Types.VOID;
        } else if (spelling.endsWith("*")) {
            return type(spelling.substring(0, spelling.length() - 1), dialect).pointer();
        } else if (spelling.startsWith("complex ")) {
            return new CType.Complex(type(spelling.substring("complex ".length()), dialect), Qualifiers.NONE);
        }
        return BasicTypes.PREDECLARED.getOrDefault(spelling, BasicTypes.of(List.of(spelling.split(" ", -1)), dialect));
    }

    private static Map<String, String> readTable() {
        Map<String, String> results = new HashMap<>();
        for (String line : Resources.text("builtins.txt").split("\n", -1)) {
            int colon = line.indexOf(':');
            if (line.startsWith("#") || colon < 0) {
                continue;
            }
            for (String name : line.substring(colon + 1).strip().split(" ", -1)) {
                add(results, name, line.substring(0, colon));
            }
        }
        return results;
    }

    private static void add(Map<String, String> results, String name, String result) {
        if (!name.endsWith("~")) {
            results.put(name, result);
            return;
        }
        for (Map.Entry<String, String> suffix : FLOATING_SUFFIXES.entrySet()) {
            results.putIfAbsent(name.replace("~", suffix.getKey()), result.replace("real", suffix.getValue()));
        }
    }
}

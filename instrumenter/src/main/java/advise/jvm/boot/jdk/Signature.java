package advise.jvm.boot.jdk;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

/**
 * A method as a call names it.
 *
 * @param parameters their descriptors, such as {@code [I}
 */
public record Signature(String name, List<String> parameters) {

    public boolean isConstructor() {
        return name.equals("<init>");
    }

    /** The names under which the table may list it, the most specific first. */
    List<String> selectors() {
        String word = isConstructor() ? "new" : name;
        String first = parameters.isEmpty() ? "" : simpleName(parameters.get(0));
        return List.of(
                word + "/" + first + "/" + parameters.size(),
                word + "/" + first,
                word + "/" + parameters.size(),
                word,
                "*");
    }

    private static String simpleName(String descriptor) {
        return descriptor.startsWith("[")
                ? "array"
                : descriptor.substring(descriptor.lastIndexOf('/') + 1).replace(";", "");
    }

    boolean matches(Method method) {
        return method.getName().equals(name)
                && Arrays.stream(method.getParameterTypes())
                        .map(Class::descriptorString)
                        .toList()
                        .equals(parameters);
    }
}

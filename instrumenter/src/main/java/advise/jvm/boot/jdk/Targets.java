package advise.jvm.boot.jdk;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds whose code a virtual call reaches. */
public final class Targets {
    private static final String LAMBDA = "$$Lambda";

    /** The traced classes by name, and whether all their lambdas and method references lead to code of their own. */
    private static final Map<String, Boolean> HOSTS = new ConcurrentHashMap<>();

    /** Methods of the program announce themselves when they are entered, traced or not. */
    enum Target {
        PROGRAM,
        JDK,
        UNKNOWN
    }

    private Targets() {}

    public static void addHost(String className, boolean ownsItsLambdas) {
        HOSTS.merge(className.replace('/', '.'), ownsItsLambdas, Boolean::logicalAnd);
    }

    /** The JVM shows such classes to no agent. */
    static boolean isGenerated(Class<?> type) {
        return type.isHidden() || Proxy.isProxyClass(type);
    }

    static boolean isTracedLambda(Class<?> type) {
        int end = type.getName().indexOf(LAMBDA);
        return end > 0 && HOSTS.getOrDefault(type.getName().substring(0, end), false);
    }

    static Target of(Class<?> type, Signature signature) {
        if (Jdk.owns(type) || type.isArray()) {
            return Target.JDK;
        }
        try {
            return find(type, signature).map(Targets::of).orElse(Target.UNKNOWN);
        } catch (LinkageError e) {
            return Target.UNKNOWN; // Some other method names a class that is missing.
        }
    }

    private static Target of(Method method) {
        Class<?> home = method.getDeclaringClass();
        if (Jdk.owns(home)) {
            return Target.JDK;
        }
        boolean hidden = Modifier.isNative(method.getModifiers()) || (isGenerated(home) && !isTracedLambda(home));
        return hidden ? Target.UNKNOWN : Target.PROGRAM;
    }

    private static Optional<Method> find(Class<?> type, Signature signature) {
        return Stream.concat(
                        Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                                .flatMap(home -> Arrays.stream(home.getDeclaredMethods())),
                        Stream.of(type).flatMap(home -> Arrays.stream(home.getMethods())))
                .filter(method ->
                        (method.getModifiers() & (Modifier.ABSTRACT | Modifier.STATIC | Modifier.PRIVATE)) == 0)
                .filter(signature::matches)
                .findFirst();
    }
}

package advise.jvm.boot.jdk;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Tells the JDK's classes from all others. */
public final class Jdk {
    private static final Set<String> PACKAGES = new HashSet<>();

    static {
        for (Module module : ModuleLayer.boot().modules()) {
            if (module.getName().startsWith("java.") || module.getName().startsWith("jdk.")) {
                boolean system = ModuleLayer.boot()
                        .configuration()
                        .findModule(module.getName())
                        .flatMap(resolved -> resolved.reference().location())
                        .filter(location -> location.getScheme().equals("jrt"))
                        .isPresent();
                PACKAGES.addAll(system ? module.getPackages() : Set.of());
            }
        }
    }

    private Jdk() {}

    /** Takes a name with dots or with slashes. */
    public static boolean owns(String className) {
        String name = className.replace('/', '.');
        return name.startsWith("java.") || PACKAGES.contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))));
    }

    public static boolean owns(Class<?> type) {
        return type.getClassLoader() == null || owns(type.getName());
    }

    /** The class of that name, not initialized, if this JDK has it. */
    public static Optional<Class<?>> find(String className) {
        try {
            return Optional.of(Class.forName(className.replace('/', '.'), false, ClassLoader.getPlatformClassLoader()));
        } catch (ClassNotFoundException | LinkageError e) {
            return Optional.empty();
        }
    }

    /** The class itself, or the nearest superclass that is the JDK's. */
    static Class<?> baseOf(Class<?> type) {
        Class<?> base = type;
        while (!owns(base)) {
            base = base.getSuperclass();
        }
        return base;
    }
}

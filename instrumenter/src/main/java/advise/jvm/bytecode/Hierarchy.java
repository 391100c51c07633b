package advise.jvm.bytecode;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import advise.jvm.boot.jdk.Jdk;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * The classes outside the JDK that one class loader sees. They are read as resources, since loading a class while
 * another is being defined would change the order in which the program's classes load, or fail.
 */
public final class Hierarchy {
    private static final Map<ClassLoader, Hierarchy> BY_LOADER = new WeakHashMap<>();

    /**
     * Where a name resolves.
     *
     * @param home the class that declares it, or the class of the JDK from which the search would go on
     * @param cell for an instance field, its place in the object
     */
    public record Member(String home, int access, int cell) {
        public boolean isInJdk() {
            return Jdk.owns(home);
        }

        public boolean is(int flags) {
            return (access & flags) != 0;
        }
    }

    /** Members go by their name and descriptor, and give their access flags. */
    private record Shape(String parent, List<String> interfaces, Map<String, Integer> members, List<String> fields) {}

    private final WeakReference<ClassLoader> loader;
    private final Map<String, Optional<Shape>> shapes = new ConcurrentHashMap<>();

    private Hierarchy(ClassLoader loader) {
        this.loader = new WeakReference<>(loader);
    }

    public static Hierarchy of(ClassLoader loader) {
        synchronized (BY_LOADER) {
            return BY_LOADER.computeIfAbsent(loader, Hierarchy::new);
        }
    }

    /** The instance fields of a loaded class and of its superclasses outside the JDK. */
    public static int fieldsOf(Class<?> type) {
        if (Jdk.owns(type)) {
            return 0;
        }
        Optional<Shape> shape = of(type.getClassLoader()).shape(type.getName().replace('.', '/'));
        return fieldsOf(type.getSuperclass())
                + shape.map(found -> found.fields().size()).orElse(0);
    }

    /** Takes in a class that the loader is defining, which may be in no file. */
    public void add(ClassReader reader) {
        shapes.put(reader.getClassName(), Optional.of(read(reader)));
    }

    /** Nothing if a class on the way cannot be read. */
    public Optional<Member> field(String owner, String name, String descriptor) {
        String key = name + descriptor;
        return search(owner, key).flatMap(member -> {
            int position = member.isInJdk()
                    ? -1
                    : shape(member.home()).orElseThrow().fields().indexOf(key);
            return position < 0
                    ? Optional.of(member)
                    : inheritedFields(member.home())
                            .map(before -> new Member(member.home(), member.access(), 1 + before + position));
        });
    }

    public Optional<Member> method(String owner, String name, String descriptor) {
        return search(owner.startsWith("[") ? "java/lang/Object" : owner, name + descriptor);
    }

    /** Whether a class is initialized before any code of the other one runs. */
    public boolean isSuperclass(String candidate, String of) {
        return candidate.equals(of)
                || shape(of)
                        .filter(shape -> isSuperclass(candidate, shape.parent()))
                        .isPresent();
    }

    private Optional<Integer> inheritedFields(String name) {
        String parent = shape(name).orElseThrow().parent();
        return Jdk.owns(parent)
                ? Optional.of(0)
                : shape(parent)
                        .flatMap(shape -> inheritedFields(parent)
                                .map(more -> more + shape.fields().size()));
    }

    /** A member of the program's wins over the JDK's, also one of an interface: a call of that is resolved by its receiver. */
    private Optional<Member> search(String name, String key) {
        if (Jdk.owns(name)) {
            return Optional.of(new Member(name, 0, 0));
        }
        Optional<Shape> shape = shape(name);
        if (shape.isEmpty()) {
            return Optional.empty();
        }
        Integer access = shape.get().members().get(key);
        if (access != null) {
            return Optional.of(new Member(name, access, 0));
        }
        return search(shape.get().parent(), key)
                .map(inherited -> inherited.isInJdk() ? inInterfaces(shape.get(), key, inherited) : inherited);
    }

    private Member inInterfaces(Shape shape, String key, Member inherited) {
        List<Member> found = shape.interfaces().stream()
                .flatMap(implemented -> search(implemented, key).stream())
                .toList();
        return found.stream()
                .filter(member -> !member.isInJdk())
                .findFirst()
                .or(() -> Stream.concat(Stream.of(inherited), found.stream())
                        .filter(member -> declaresInJdk(member.home(), key))
                        .findFirst())
                .orElse(inherited);
    }

    private static boolean declaresInJdk(String name, String key) {
        return Jdk.find(name).stream()
                .flatMap(type -> Arrays.stream(type.getMethods()))
                .anyMatch(method -> key.startsWith(method.getName() + "("));
    }

    private Optional<Shape> shape(String name) {
        Optional<Shape> known = shapes.get(name);
        if (known == null) {
            known = Jdk.owns(name) ? Optional.empty() : load(name);
            shapes.putIfAbsent(name, known);
        }
        return known;
    }

    private Optional<Shape> load(String name) {
        ClassLoader source = loader.get();
        try (InputStream in = source == null ? null : source.getResourceAsStream(name + ".class")) {
            return in == null ? Optional.empty() : Optional.of(read(new ClassReader(in)));
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }

    private static Shape read(ClassReader reader) {
        var node = new ClassNode();
        reader.accept(node, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        int ofInterface = node.access & ACC_INTERFACE;
        Map<String, Integer> members = new HashMap<>();
        node.fields.forEach(field -> members.put(field.name + field.desc, field.access));
        node.methods.forEach(method -> members.put(method.name + method.desc, method.access | ofInterface));
        List<String> fields = node.fields.stream()
                .filter(field -> (field.access & ACC_STATIC) == 0)
                .map(field -> field.name + field.desc)
                .toList();
        return new Shape(Objects.toString(node.superName, "java/lang/Object"), node.interfaces, members, fields);
    }
}

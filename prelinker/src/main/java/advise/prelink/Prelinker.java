package advise.prelink;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites a folder of class files in place. A second run changes nothing. */
public final class Prelinker {
    private static final String LAMBDA = "$$Function";

    private final Path folder;
    private final Map<String, ClassNode> classes = new HashMap<>();
    private final Map<String, ClassNode> changed = new HashMap<>();

    private Prelinker(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] arguments) throws IOException {
        new Prelinker(Path.of(arguments[0])).run();
    }

    private void run() throws IOException {
        readClasses();
        for (ClassNode type : classes.values()) {
            if (isLeftOver(type)) {
                Files.delete(fileOf(type));
            }
        }
        classes.values().forEach(this::link);
        for (ClassNode type : changed.values()) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            Files.write(fileOf(type), writer.toByteArray());
        }
    }

    private void readClasses() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, 0);
                classes.put(type.name, type);
            }
        }
    }

    /** Whether an earlier run made it, for a class that has since been compiled again or removed. */
    private boolean isLeftOver(ClassNode type) {
        ClassNode host = classes.get(type.nestHostClass);
        return type.name.contains(LAMBDA)
                && (host == null
                        || !Objects.requireNonNullElse(host.nestMembers, List.of())
                                .contains(type.name));
    }

    private void link(ClassNode type) {
        int lambdas = 0;
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof InvokeDynamicInsnNode site && LambdaClass.fits(site)) {
                    LambdaClass lambda = new LambdaClass(type.name + LAMBDA + lambdas++, site);
                    method.instructions.set(site, lambda.creation());
                    addToNest(lambda.define(), type);
                    changed.put(type.name, type);
                } else if (instruction instanceof InvokeDynamicInsnNode site && RecordMethod.fits(site)) {
                    new RecordMethod(method, site).replaceBody();
                    changed.put(type.name, type);
                }
            }
        }
    }

    /** The body of a lambda is private. */
    private void addToNest(ClassNode lambda, ClassNode neighbour) {
        ClassNode host = classes.getOrDefault(neighbour.nestHostClass, neighbour);
        lambda.visitNestHost(host.name);
        host.visitNestMember(lambda.name);
        changed.put(lambda.name, lambda);
        changed.put(host.name, host);
    }

    private Path fileOf(ClassNode type) {
        return folder.resolve(type.name + ".class");
    }
}

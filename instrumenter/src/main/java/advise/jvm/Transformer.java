package advise.jvm;

import static org.objectweb.asm.Opcodes.ASM9;

import advise.jvm.boot.events.Events;
import advise.jvm.boot.events.Frames;
import advise.jvm.boot.jdk.Jdk;
import advise.jvm.boot.jdk.Targets;
import advise.jvm.bytecode.Hierarchy;
import advise.jvm.bytecode.Lambdas;
import advise.jvm.lower.ClassLowering;
import advise.jvm.lower.LoweredClass;
import advise.jvm.trace.Bases;
import advise.jvm.trace.MethodRewriter;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.tree.ClassNode;

/** Rewrites each class outside the JDK as it loads: those of the user's to be traced, the others to announce themselves. */
final class Transformer implements ClassFileTransformer {
    private final Settings settings;
    private final Units units;
    private final Sources sources;

    Transformer(Settings settings, Units units) {
        this.settings = settings;
        this.units = units;
        sources = new Sources(settings.sources());
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            Class<?> redefined,
            ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || loader.equals(Transformer.class.getClassLoader()) || (name != null && Jdk.owns(name))) {
            return null;
        }
        try {
            return Frames.unobserved(() -> rewrite(loader, bytes)).orElse(null);
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            // Its code would run unseen from now on.
            String reason = "the class " + String.valueOf(name).replace('/', '.') + " could not be instrumented";
            Agent.warn("tracing stopped because " + reason + " (" + e + "), so the profile is partial");
            Events.stop(reason);
            return null;
        }
    }

    private Optional<byte[]> rewrite(ClassLoader loader, byte[] bytes) {
        var reader = new ClassReader(bytes);
        if (reader.getSuperName().equals("java/lang/reflect/Proxy")) {
            return Optional.empty();
        } else if (!seesHooks(loader)) {
            throw new IllegalStateException("its class loader hides the boot class path");
        }
        Hierarchy hierarchy = Hierarchy.of(loader);
        hierarchy.add(reader);
        return Optional.of(settings.traces(reader.getClassName()) ? trace(reader, hierarchy) : announce(reader));
    }

    private static boolean seesHooks(ClassLoader loader) {
        try {
            return Class.forName(Frames.class.getName(), false, loader) == Frames.class;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    private byte[] trace(ClassReader reader, Hierarchy hierarchy) {
        Map<String, String> excluded = new HashMap<>();
        while (true) {
            var node = new ClassNode();
            reader.accept(node, ClassReader.EXPAND_FRAMES);
            var lambdas = new Lambdas(node);
            LoweredClass lowered = ClassLowering.lower(node, lambdas, hierarchy, sources.of(node), excluded);
            try {
                byte[] traced = units.load(lowered, bases -> write(node, lowered, bases, excluded.keySet()));
                Targets.addHost(node.name, lambdas.isComplete());
                return traced;
            } catch (MethodTooLargeException e) {
                if (excluded.put(
                                e.getMethodName() + e.getDescriptor(),
                                "with tracing it would pass the JVM's limit of 64 KB")
                        != null) {
                    throw e;
                }
            }
        }
    }

    private static byte[] write(ClassNode node, LoweredClass lowered, Bases bases, Set<String> untraced) {
        lowered.routines()
                .forEach(routine -> new MethodRewriter(routine, lowered.unit(), bases, node.version).rewrite());
        var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        node.accept(new Announcer(writer, untraced::contains));
        return writer.toByteArray();
    }

    private static byte[] announce(ClassReader reader) {
        var writer = new ClassWriter(reader, 0);
        reader.accept(new Announcer(writer, method -> true), 0);
        return writer.toByteArray();
    }

    /** Opens the methods that are not traced with their hook. */
    private static final class Announcer extends ClassVisitor {
        private final Predicate<String> untraced;

        Announcer(ClassVisitor next, Predicate<String> untraced) {
            super(ASM9, next);
            this.untraced = untraced;
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
            return !untraced.test(name + descriptor)
                    ? next
                    : new MethodVisitor(ASM9, next) {
                        @Override
                        public void visitCode() {
                            super.visitCode();
                            MethodRewriter.announceUntraced(next);
                        }
                    };
        }
    }
}

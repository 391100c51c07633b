package advise.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import advise.jvm.lower.ClassLowering;
import advise.jvm.lower.Source;
import advise.model.Compilation;
import advise.model.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ClassNode;

/** Finds the source of a class, so that the profile holds its text and reports give its real path. */
final class Sources {
    private static final List<String> USUAL = List.of("", "src/main/java", "src/test/java", "src");

    private final Path directory = Path.of("").toAbsolutePath();
    private final List<Path> roots;

    Sources(List<Path> chosen) {
        roots = Stream.concat(chosen.stream(), USUAL.stream().map(directory::resolve))
                .toList();
    }

    /** A file that is not found is named as if its package were in the working directory. */
    Source of(ClassNode node) {
        if (node.sourceFile == null || !Compilation.isJvmFile(node.sourceFile) || !ClassLowering.hasLines(node)) {
            return unknown(node.name + ".class");
        }
        String name = node.name.substring(0, node.name.lastIndexOf('/') + 1) + node.sourceFile;
        return roots.stream()
                .flatMap(root -> read(root, name).stream())
                .findFirst()
                .map(file -> new Source(file, directory.toString()))
                .orElseGet(() -> unknown(name));
    }

    private Source unknown(String name) {
        return new Source(new SourceFile(inDirectory(name), null), directory.toString());
    }

    private String inDirectory(String name) {
        return directory.toString().replaceFirst("/?$", "/") + name;
    }

    private Optional<SourceFile> read(Path root, String name) {
        try {
            if (!Files.isRegularFile(root)) {
                Path file = root.resolve(name).normalize();
                return Optional.of(new SourceFile(file.toString(), Files.readString(file, ISO_8859_1)));
            }
            try (var jar = new JarFile(root.toFile(), false)) {
                JarEntry entry = jar.getJarEntry(name);
                return entry == null
                        ? Optional.empty()
                        : Optional.of(new SourceFile(
                                inDirectory(name),
                                new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1)));
            }
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }
}

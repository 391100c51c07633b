package advise.toolchain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import advise.jvm.Settings;
import advise.jvm.boot.Premain;
import advise.model.Refusal;
import advise.model.Unit;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * Makes the jar for {@code -javaagent:}, and the native library that it loads. The jar holds only the hooks, the
 * settings and the paths of the rest, so it brings no library of ours into the program's sight.
 */
public final class JavaAgent {
    private static final String NAME = "advise-agent.jar";

    /** A class from each part of advise, and each library, that the agent uses. */
    private static final List<Class<?>> NEEDED = List.of(
            Settings.class,
            Unit.class,
            ClassReader.class,
            ClassNode.class,
            JsonFactory.class,
            JsonTypeInfo.class,
            ObjectMapper.class);

    private JavaAgent() {}

    /** Both files are made once and then kept in the cache. */
    public static Path jar(List<String> packages, List<Path> sources, Shell shell) throws IOException {
        Cache cache = Cache.of(shell);
        var settings = new Settings(packages, sources, library(cache, shell));
        SortedMap<String, byte[]> entries = hooks();
        String folder = Premain.class.getPackageName().replace('.', '/');
        entries.put(
                folder + "/" + Premain.SETTINGS,
                settings.text(NEEDED.stream()
                                .map(JavaAgent::locationOf)
                                .distinct()
                                .toList())
                        .getBytes(UTF_8));
        String key = entries.values().stream()
                .map(bytes -> new String(bytes, ISO_8859_1))
                .collect(Collectors.joining());
        return cache.get(key, NAME, output -> write(entries, output));
    }

    private static Path library(Cache cache, Shell shell) throws IOException {
        Path headers = Path.of(System.getProperty("java.home"), "include");
        if (!Files.isRegularFile(headers.resolve("jni.h"))) {
            throw new Refusal(
                    "tracing Java needs a JDK, and " + headers.getParent() + " has no include/jni.h; set JAVA_HOME");
        }
        try (Scratch scratch = new Scratch(shell)) {
            var compiler = new RealCompiler(CompilerChoice.of(List.of(), shell).command(), shell, scratch);
            Target target = Target.of(CommandLine.parse(List.of()), compiler);
            if (!target.isSupported()) {
                throw new Refusal("tracing Java needs a C compiler for 64-bit Linux");
            }
            return new RuntimeLibrary(compiler, target, cache).forJava(headers);
        }
    }

    private static SortedMap<String, byte[]> hooks() throws IOException {
        Path location = locationOf(Premain.class);
        if (Files.isDirectory(location)) {
            return hooksIn(location);
        }
        try (FileSystem jar = FileSystems.newFileSystem(location)) {
            return hooksIn(jar.getPath(""));
        }
    }

    private static SortedMap<String, byte[]> hooksIn(Path root) throws IOException {
        SortedMap<String, byte[]> entries = new TreeMap<>();
        try (Stream<Path> files =
                Files.walk(root.resolve(Premain.class.getPackageName().replace('.', '/')))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                entries.put(root.relativize(file).toString(), Files.readAllBytes(file));
            }
        }
        return entries;
    }

    private static void write(Map<String, byte[]> entries, Path output) throws IOException {
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", Premain.class.getName());
        manifest.getMainAttributes().putValue("Boot-Class-Path", NAME);
        try (var jar = new JarOutputStream(Files.newOutputStream(output), manifest)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                jar.putNextEntry(new JarEntry(entry.getKey()));
                jar.write(entry.getValue());
            }
        }
    }

    private static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}

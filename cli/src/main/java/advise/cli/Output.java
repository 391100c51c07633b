package advise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import advise.model.Refusal;
import advise.toolchain.Shell;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Writes results. A failure is always reported, and never harms what a file held before. */
final class Output {
    static final Flag FILE = Flag.of("-o, --output FILE", "write to FILE, not to standard output");

    private Output() {}

    static void print(String text, Shell shell) {
        print(text.getBytes(UTF_8), shell);
    }

    static void print(byte[] bytes, Shell shell) {
        PrintStream out = shell.streams().out();
        out.writeBytes(bytes);
        if (out.checkError()) {
            throw new Refusal("cannot write to standard output");
        }
    }

    /** Writes to the {@code -o} file; "-" is standard output. */
    static void write(String text, String name, Shell shell) {
        if (name.equals("-")) {
            print(text, shell);
            return;
        }
        try {
            write(text.getBytes(UTF_8), shell.resolve(name));
        } catch (IOException e) {
            throw new Refusal("cannot write " + name + ": " + Failures.reason(e));
        }
    }

    private static void write(byte[] bytes, Path file) throws IOException {
        if (!Files.exists(file)) {
            replace(new ByteArrayInputStream(bytes), file);
        } else if (Files.isRegularFile(file) && Files.isWritable(file) && !isDescriptor(file)) {
            replace(new ByteArrayInputStream(bytes), file.toRealPath());
        } else {
            // A device or a pipe must stay one; a folder or a read-only file gives its error here.
            Files.write(file, bytes, APPEND);
        }
    }

    /** /dev/stdout leads to a regular file when the shell has redirected it. */
    private static boolean isDescriptor(Path file) {
        return file.toString().matches("/dev/(stdout|stderr|fd/\\d+)|/proc/self/fd/\\d+");
    }

    /** Readers see the old file or the whole new one. */
    static void replace(InputStream content, Path file) throws IOException {
        Path temporary = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            try (OutputStream out = Files.newOutputStream(temporary, CREATE_NEW)) {
                if (Files.exists(file)) {
                    Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(file));
                }
                content.transferTo(out);
            }
            Files.move(temporary, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }
}

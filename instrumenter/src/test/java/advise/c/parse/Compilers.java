package advise.c.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import advise.c.syntax.TranslationUnit;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Parses a file as the product does: after a real compiler has accepted and preprocessed it. */
public final class Compilers {
    private Compilers() {}

    static TranslationUnit parse(String compiler, Path source, Path scratch, String... options)
            throws IOException, InterruptedException {
        return CParser.parse(preprocess(compiler, source, scratch, options));
    }

    public static String preprocess(String compiler, Path source, Path scratch, String... options)
            throws IOException, InterruptedException {
        assumeTrue(isInstalled(compiler) || "true".equals(System.getenv("CI")), compiler + " is not installed");
        Path probe = Files.writeString(scratch.resolve("probe.h"), Dialect.probeHeader());
        List<String> command = new ArrayList<>(List.of(compiler, "-w", "-include", probe.toString()));
        command.addAll(List.of(options));
        command.add(source.toString());
        run(command, "-fsyntax-only");
        return run(command, "-E");
    }

    private static boolean isInstalled(String compiler) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, compiler)));
    }

    private static String run(List<String> command, String mode) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Stream.concat(command.stream(), Stream.of(mode)).toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}

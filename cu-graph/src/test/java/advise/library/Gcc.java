package advise.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiles and runs the tests' C programs in a directory that holds the tests' headers. */
record Gcc(Path directory) {
    static Gcc in(Path directory) throws IOException {
        for (String header : List.of("headers.h", "helpers.h", "trial.h")) {
            Files.writeString(directory.resolve(header), resource(header));
        }
        return new Gcc(directory);
    }

    static String resource(String name) throws IOException {
        try (InputStream in = Gcc.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    void compile(String source, String... options) throws IOException, InterruptedException {
        Files.writeString(directory.resolve("test.c"), source);
        List<String> command = new ArrayList<>(List.of("gcc", "test.c"));
        command.addAll(List.of(options));
        run(command);
    }

    /** The lines that the command prints. It must succeed. */
    List<String> run(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.lines().toList();
    }
}

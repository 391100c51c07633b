package advise.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import advise.profile.Profile;
import advise.profile.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The runtime, linked to replay.c in a folder of its own. */
final class Replayer {
    private final Path folder;

    Replayer(Path folder) throws IOException {
        this.folder = folder;
        RuntimeSources.extractTo(folder);
        try (var driver = Replayer.class.getResourceAsStream("/replay.c")) {
            Files.copy(driver, folder.resolve("replay.c"));
        }
    }

    /** Changes the runtime's source, where the text occurs exactly once. */
    Replayer replacing(String file, String text, String replacement) throws IOException {
        String source = Files.readString(folder.resolve(file));
        assertThat(source).containsOnlyOnce(text);
        Files.writeString(folder.resolve(file), source.replace(text, replacement));
        return this;
    }

    Replayer compile(String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("gcc", "-std=gnu11", "-pthread", "-o", "replay"));
        command.addAll(List.of(options));
        command.addAll(List.of("replay.c", RuntimeSources.MAIN_FILE));
        run(new ProcessBuilder(command));
        return this;
    }

    /** Adds a run to the profile directory. */
    void play(Execution execution, Path directory) throws IOException, InterruptedException {
        Path events = Files.writeString(folder.resolve("events"), execution.events);
        var replay = new ProcessBuilder(folder.resolve("replay").toString()).redirectInput(events.toFile());
        replay.environment().put("ADVISE_DIR", directory.toString());
        run(replay);
    }

    Profile profile(Execution execution) throws IOException, InterruptedException {
        Path directory = Files.createTempDirectory(folder, "profile");
        play(execution, directory);
        return Profiles.load(List.of(directory));
    }

    private void run(ProcessBuilder builder) throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        Process process = builder.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (!process.waitFor(2, TimeUnit.MINUTES)) {
            process.destroyForcibly();
        }
        if (process.waitFor() != 0) {
            throw new IOException(builder.command() + " ended with " + process.exitValue() + Files.readString(log));
        }
    }
}

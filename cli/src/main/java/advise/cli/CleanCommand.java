package advise.cli;

import advise.model.Refusal;
import advise.profile.ProfileFiles;
import advise.profile.Profiles;
import advise.toolchain.Shell;
import advise.toolchain.UsageError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** {@code advise clean}. By default it deletes nothing that a report would use. */
final class CleanCommand implements Command {
    private static final Flag ALL = Flag.of("--all", "delete every run");
    private static final Flag KEEP = Flag.of("--keep N", "delete all but the newest N runs");
    private static final Flag DRY_RUN = Flag.of("-n, --dry-run", "only say what would be deleted");

    @Override
    public Manual manual() {
        return new Manual(
                "clean",
                "[OPTIONS] [DIR...]",
                "Deletes old runs.",
                """
                Without options, those that reports leave out because the code has changed since. It deletes only
                files that traced programs wrote. DIR is a profile directory; the default is $ADVISE_DIR, or else
                .advise.""",
                List.of(ALL, KEEP, DRY_RUN),
                List.of("advise clean", "advise clean --keep 1"));
    }

    @Override
    public int run(List<String> words, Shell shell) throws IOException {
        Arguments arguments = Arguments.parse(manual(), words);
        if (arguments.has(ALL) && arguments.has(KEEP)) {
            throw new UsageError("--all and --keep exclude each other");
        }
        OptionalInt keep = arguments.has(ALL) ? OptionalInt.of(0) : arguments.number(KEEP, 0, Integer.MAX_VALUE);
        for (String named : arguments.operands()) {
            if (!Files.isDirectory(shell.resolve(named))) {
                throw new Refusal(named + " is not a profile directory");
            }
        }
        for (Path directory : Recorded.directories(arguments.operands(), shell)) {
            Path shown = directory.startsWith(shell.directory()) && !directory.equals(shell.directory())
                    ? shell.directory().relativize(directory)
                    : directory;
            Output.print(shown + ": " + clean(new ProfileFiles(directory), keep, arguments.has(DRY_RUN)) + "\n", shell);
        }
        return Advise.DONE;
    }

    /** Runs go first, so that an interrupted cleaning leaves none without its units. */
    private static String clean(ProfileFiles files, OptionalInt keep, boolean dry) throws IOException {
        List<Path> runs = files.runs();
        if (runs.isEmpty()) {
            return "no runs";
        }
        List<Path> old =
                keep.isPresent() ? runs.subList(0, Math.max(0, runs.size() - keep.getAsInt())) : outdated(files);
        List<Path> kept =
                files.runs().stream().filter(run -> !old.contains(run)).toList();
        long bytes = 0;
        for (Path file :
                Stream.concat(old.stream(), files.unitsBesides(kept).stream()).toList()) {
            bytes += Files.size(file);
            if (!dry) {
                Files.delete(file);
            }
        }
        return "%s %d of %d runs, %d KB%s"
                .formatted(
                        dry ? "would delete" : "deleted",
                        old.size(),
                        runs.size(),
                        (bytes + 1023) / 1024,
                        keep.isPresent() ? "" : "; the others are of the current code, and --all deletes them too");
    }

    private static List<Path> outdated(ProfileFiles files) throws IOException {
        return Profiles.load(List.of(files.directory())).leftOut().stream()
                .map(left ->
                        files.directory().resolve("runs").resolve(left.run().name()))
                .toList();
    }
}

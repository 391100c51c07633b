package advise.cli;

import advise.source.Patch;
import advise.toolchain.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Hands edits of the user's sources over: as a diff on standard output, or as files under a directory. */
final class PatchOutput {
    static final Flag DIRECTORY =
            Flag.of("-o, --output DIR", "write the files under DIR, not a diff to standard output");

    private PatchOutput() {}

    /** @param files which of the patch's files a directory gets */
    static void write(Patch patch, Map<Path, byte[]> files, Arguments arguments, Shell shell) throws IOException {
        Optional<String> directory = arguments.value(DIRECTORY).filter(name -> !name.equals("-"));
        if (directory.isPresent()) {
            patch.write(files, shell.resolve(directory.get()));
        } else {
            Output.print(patch.diff(), shell);
        }
        if (!patch.changedFiles().isEmpty() && !patch.base().equals(shell.directory())) {
            shell.say("paths are relative to " + patch.base());
        }
    }
}

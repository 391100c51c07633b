package advise.cli;

import advise.toolchain.Shell;
import java.nio.file.Path;
import java.util.List;

/** Runs the commonest commands in one JVM, for bin/advise to archive the classes that they need. */
public final class Training {
    private Training() {}

    /** Takes a C program, and a folder to work in. */
    public static void main(String[] arguments) {
        Shell shell = Main.usersShell().in(Path.of(arguments[1])).without(Recorded.DIRECTORY_VARIABLE);
        Advise.run(List.of("instrument", "-O2", "-c", arguments[0]), shell);
        System.exit(Advise.run(List.of("run", "-O2", arguments[0], "-lm"), shell));
    }
}

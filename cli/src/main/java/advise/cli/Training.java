package advise.cli;

import java.util.List;

/** Runs the commonest commands in one JVM, for bin/advise to archive the classes that they need. */
public final class Training {
    private Training() {}

    /** Takes a C program, and the name of an object to make of it. */
    public static void main(String[] arguments) {
        Advise.run(List.of("instrument", "-O2", "-c", arguments[0], "-o", arguments[1]), Main.usersShell());
        Main.main(new String[] {"run", "-O2", arguments[0], "-lm"});
    }
}

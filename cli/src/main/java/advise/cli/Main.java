package advise.cli;

import advise.toolchain.DeepStack;
import advise.toolchain.Rehearsal;
import advise.toolchain.Shell;
import advise.toolchain.Streams;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The JVM's entry point, which bin/advise calls. */
public final class Main {
    /** The launcher changes some variables for the JVM, and keeps the user's values under this prefix. */
    private static final String SAVED = "ADVISE_SAVED_";

    private Main() {}

    public static void main(String[] arguments) {
        if (arguments.length > 0 && (arguments[0].equals("instrument") || arguments[0].equals("run"))) {
            Rehearsal.startFor(List.of(arguments));
        }
        Shell shell = usersShell();
        DeepStack.thread(() -> System.exit(Advise.run(List.of(arguments), shell)))
                .start();
    }

    static Shell usersShell() {
        return new Shell(Path.of("").toAbsolutePath(), usersEnvironment(), Streams.inherited());
    }

    private static Map<String, String> usersEnvironment() {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.remove("LC_ALL");
        System.getenv().forEach((name, value) -> {
            if (name.startsWith(SAVED)) {
                environment.remove(name);
                environment.put(name.substring(SAVED.length()), value);
            }
        });
        return environment;
    }
}

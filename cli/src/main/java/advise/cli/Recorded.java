package advise.cli;

import advise.advisor.Advisor;
import advise.advisor.Analysed;
import advise.advisor.Request;
import advise.advisor.Surveyor;
import advise.findings.Findings;
import advise.findings.Survey;
import advise.profile.Profile;
import advise.profile.Profiles;
import advise.toolchain.Progress;
import advise.toolchain.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The recorded runs that a command works on, and the options that all such commands share. */
record Recorded(Profile profile, Shell shell) {
    static final String DIRECTORY_VARIABLE = "ADVISE_DIR";

    private static final int DEFAULT_THREADS = 4;
    private static final int MOST_THREADS = 4096;

    static final Flag PROFILE =
            Flag.of("--profile DIR", "read this profile directory, not $ADVISE_DIR or .advise; may be repeated");
    static final Flag THREADS =
            Flag.of("--threads N", "predict speedups for N threads (default " + DEFAULT_THREADS + ")");

    /** Merges the runs in the directories; none means the default one. */
    static Recorded in(List<String> directories, Shell shell) throws IOException {
        try (Progress progress = new Progress(shell)) {
            progress.show("reading the runs");
            return new Recorded(Profiles.load(directories(directories, shell)), shell);
        }
    }

    static List<Path> directories(List<String> named, Shell shell) {
        return named.isEmpty()
                ? List.of(defaultDirectory(shell))
                : named.stream().map(shell::resolve).toList();
    }

    /** Where a traced program that is started from this shell puts its profile. */
    static Path defaultDirectory(Shell shell) {
        return shell.resolve(shell.variable(DIRECTORY_VARIABLE).orElse(".advise"));
    }

    static int threads(Arguments arguments) {
        return arguments.number(THREADS, 1, MOST_THREADS).orElse(DEFAULT_THREADS);
    }

    Findings findings(Request request) {
        return analysed(request).findings();
    }

    Analysed analysed(Request request) {
        try (Progress progress = new Progress(shell)) {
            progress.show("analysing");
            return Advisor.advise(profile, request);
        }
    }

    Survey survey(Request request) {
        try (Progress progress = new Progress(shell)) {
            progress.show("analysing");
            return Surveyor.survey(profile, request);
        }
    }
}

package advise.toolchain;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/** Whether a person is watching a stream. System.console() cannot tell: it looks at standard input as well. */
public final class Terminal {
    private Terminal() {}

    /** Whether what goes to standard output may be coloured. */
    public static boolean wantsColour(Shell shell) {
        return shell.variable("NO_COLOR").isEmpty()
                && obeysEscapes(shell, shell.streams().childOut(), 1);
    }

    static boolean wantsProgress(Shell shell) {
        return obeysEscapes(shell, shell.streams().childErr(), 2);
    }

    public static boolean givesInput(Shell shell) {
        return isTerminal(shell.streams().childIn(), 0);
    }

    private static boolean obeysEscapes(Shell shell, Redirect stream, int descriptor) {
        return !shell.variable("TERM").orElse("dumb").equals("dumb") && isTerminal(stream, descriptor);
    }

    private static boolean isTerminal(Redirect stream, int descriptor) {
        try {
            return stream.equals(Redirect.INHERIT)
                    && Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                            .toString()
                            .matches("/dev/(pts/\\d+|tty.*|console)");
        } catch (IOException closedOrNoProc) {
            return false;
        }
    }
}

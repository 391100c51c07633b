package advise.toolchain;

import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;

/**
 * The standard streams, as child processes get them and as we write to them. Children use the
 * user's own descriptors, not pipes, so that a terminal stays a terminal for them.
 */
public record Streams(Redirect childIn, Redirect childOut, Redirect childErr, PrintStream out, PrintStream err) {
    public static Streams inherited() {
        return new Streams(Redirect.INHERIT, Redirect.INHERIT, Redirect.INHERIT, System.out, System.err);
    }
}

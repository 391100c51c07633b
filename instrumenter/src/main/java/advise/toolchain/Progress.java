package advise.toolchain;

import java.io.PrintStream;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One line on standard error that says what is going on and for how long. It appears only on a terminal and only
 * after a second, and closing erases it, so logs and quick commands never see it. Close it before printing.
 */
public final class Progress implements AutoCloseable {
    private static final long TICK_MILLISECONDS = 1000;
    private static final String ERASE_TO_END = "\033[K";

    private final PrintStream err;
    private final @Nullable Timer timer;
    private final long started = System.nanoTime();
    private String step = "";
    private boolean drawn;

    public Progress(Shell shell) {
        err = shell.streams().err();
        timer = Terminal.wantsProgress(shell) ? new Timer(true) : null;
        if (timer != null) {
            timer.schedule(new Tick(), TICK_MILLISECONDS, TICK_MILLISECONDS);
        }
    }

    /** {@code what} is a few words that fit on a line, such as "reading the runs". */
    public synchronized void show(String what) {
        step = what.replaceAll("\\p{Cc}", "?");
    }

    private synchronized void draw() {
        if (!step.isEmpty()) {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started);
            // The cursor goes back, so that a compiler's message overwrites the line and does not continue it.
            err.print("advise: " + step + " (" + seconds + " s)" + ERASE_TO_END + "\r");
            err.flush();
            drawn = true;
        }
    }

    @Override
    public synchronized void close() {
        step = "";
        if (timer != null) {
            timer.cancel();
        }
        if (drawn) {
            err.print(ERASE_TO_END);
            err.flush();
        }
    }

    private final class Tick extends TimerTask {
        @Override
        public void run() {
            draw();
        }
    }
}

package advise.cli;

import advise.toolchain.Shell;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Runs the user's program so that signals end it and not us: a stopped run still has a profile to
 * report on. The terminal sends Ctrl-C to the program too, so like system(3) we only wait. SIGTERM
 * comes to us alone, and is passed on.
 *
 * <p>Only sun.misc.Signal can tell the two apart. It is called by reflection because naming it
 * draws a compiler warning that nothing can silence.
 */
final class Foreground {
    private static final int SIGINT = 2;
    private static final int SIGTERM = 15;

    /** The JVM may notice a Ctrl-C only after the program has died of it. */
    private static final int GRACE_SECONDS = 2;

    private Foreground() {}

    /** Returns the program's exit status. Soon after that, signals end the JVM again. */
    static int run(Shell shell, List<String> command) throws IOException {
        CompletableFuture<Process> program = new CompletableFuture<>();
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        on("INT", () -> exitIf(over.isDone(), SIGINT));
        on("TERM", () -> {
            exitIf(over.isDone(), SIGTERM);
            program.join().destroy();
        });
        try {
            program.complete(shell.start(command));
            return Shell.status(program.join());
        } finally {
            over.completeOnTimeout(true, GRACE_SECONDS, TimeUnit.SECONDS);
        }
    }

    private static void exitIf(boolean over, int signal) {
        if (over) {
            Runtime.getRuntime().exit(128 + signal);
        }
    }

    private static void on(String name, Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            Object handler =
                    MethodHandleProxies.asInterfaceInstance(handlerType, MethodHandles.dropArguments(run, 0, signal));
            signal.getMethod("handle", signal, handlerType)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Java has no sun.misc.Signal", e);
        }
    }
}

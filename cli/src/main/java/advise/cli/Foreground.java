package advise.cli;

import advise.toolchain.Shell;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Runs the user's program so that signals end it and not us: a stopped run still has a profile to
 * report on. The terminal sends Ctrl-C to the program too, so like system(3) we only wait. SIGTERM
 * comes to us alone, and is passed on.
 *
 * <p>Only sun.misc.Signal can tell the two apart. It is called by reflection because naming it
 * draws a compiler warning that nothing can silence.
 */
final class Foreground {
    private Foreground() {}

    /** Returns the program's exit status. */
    static int run(Shell shell, List<String> command) throws IOException {
        try {
            CompletableFuture<Process> program = new CompletableFuture<>();
            Object onInterrupt = install("INT", handler(() -> {}));
            Object onTerminate = install("TERM", handler(() -> program.join().destroy()));
            try {
                program.complete(shell.start(command));
                return Shell.status(program.join());
            } finally {
                install("INT", onInterrupt);
                install("TERM", onTerminate);
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Java has no sun.misc.Signal", e);
        }
    }

    /** Returns the handler that was there before. */
    private static Object install(String name, Object handler) throws ReflectiveOperationException {
        Class<?> signal = Class.forName("sun.misc.Signal");
        return signal.getMethod("handle", signal, handlerType())
                .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
    }

    private static Object handler(Runnable action) throws ReflectiveOperationException {
        MethodHandle run = MethodHandles.publicLookup()
                .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                .bindTo(action);
        return MethodHandleProxies.asInterfaceInstance(
                handlerType(), MethodHandles.dropArguments(run, 0, Object.class));
    }

    private static Class<?> handlerType() throws ClassNotFoundException {
        return Class.forName("sun.misc.SignalHandler");
    }
}

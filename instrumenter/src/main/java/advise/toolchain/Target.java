package advise.toolchain;

import advise.toolchain.Shell.Captured;
import java.io.IOException;
import java.util.List;

/**
 * The machine that a command compiles for. The compiler's predefined macros describe it, and with
 * it the compiler's own version, whatever wrappers stand in between.
 */
record Target(List<String> options, String macros) {
    static final String UNSUPPORTED = "only code for 64-bit Linux can be traced";

    static Target of(CommandLine line, RealCompiler compiler) throws IOException {
        List<String> options = line.options(OptionKind.TARGET);
        Captured macros = compiler.capture(new Words().addAll(options).add("-w", "-E", "-dM", "-x", "c", "/dev/null"));
        return new Target(options, macros.text());
    }

    boolean isSupported() {
        return defines("__linux__") && defines("__LP64__");
    }

    private boolean defines(String macro) {
        return macros.contains("#define " + macro + " ");
    }
}

package advise.model;

import java.util.List;

/**
 * How one file was compiled.
 *
 * @param source the file as the command line names it
 * @param directory the compiler's absolute working directory
 * @param arguments the options that apply to this file
 */
public record Compilation(String source, String directory, List<String> arguments) {

    /** For Java a unit is a class, its source the class file, and its arguments the debug information that it has. */
    public boolean isJava() {
        return source.endsWith(".class");
    }

    /** Whether the code is made fit for a shared library, which any program may call. */
    public boolean positionIndependent() {
        return arguments.stream().anyMatch(List.of("-fPIC", "-fpic")::contains);
    }

    public boolean wrapsSignedIntegers() {
        return arguments.stream().anyMatch(List.of("-fwrapv", "-fno-strict-overflow")::contains);
    }
}

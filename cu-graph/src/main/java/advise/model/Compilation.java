package advise.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * How one file was compiled.
 *
 * @param source the file as the command line names it
 * @param directory the compiler's absolute working directory
 * @param arguments the options that apply to this file
 */
public record Compilation(String source, String directory, List<String> arguments) {

    private static final String LINES = "-g:lines";
    private static final String NAMES = "-g:vars";

    /** For Java a unit is a class, its source the class file, and its arguments the debug information that it has. */
    public static Compilation ofClass(String name, String directory, boolean hasLines, boolean hasNames) {
        return new Compilation(
                name + ".class",
                directory,
                Stream.of(LINES, NAMES)
                        .filter(part -> part.equals(LINES) ? hasLines : hasNames)
                        .toList());
    }

    /** Whether the name is that of a class file, or of a source that is compiled to such. */
    public static boolean isJvmFile(String name) {
        return Stream.of(".java", ".class", ".kt", ".scala", ".groovy").anyMatch(name::endsWith);
    }

    public boolean isJava() {
        return source.endsWith(".class");
    }

    /** The names by which other units call a function. A call that is not virtual names the class of a method too. */
    public List<String> namesOf(String function) {
        return isJava()
                ? List.of(function, qualified(source.replaceFirst("\\.class$", ""), function))
                : List.of(function);
    }

    /** Takes the name of a class with slashes. */
    public static String qualified(String className, String method) {
        return className.substring(className.lastIndexOf('/') + 1) + "." + method;
    }

    public boolean lacksDebugging() {
        return isJava() && !arguments.containsAll(List.of(LINES, NAMES));
    }

    /** Whether the code is made fit for a shared library, which any program may call. */
    public boolean positionIndependent() {
        return arguments.stream().anyMatch(List.of("-fPIC", "-fpic")::contains);
    }

    public boolean wrapsSignedIntegers() {
        return arguments.stream().anyMatch(List.of("-fwrapv", "-fno-strict-overflow")::contains);
    }
}

package advise.c.syntax;

import java.util.List;
import java.util.Optional;

/**
 * One preprocessed file.
 *
 * @param clang whether clang preprocessed it, and not gcc
 * @param variables the variables declared at file scope, those of system headers too, each once
 * @param declarations the declarations at file scope, with their initializers
 * @param functions the functions defined outside system headers
 * @param systemFunctions the functions defined in system headers, whose bodies are not read
 * @param unparsed what could not be parsed or typed
 */
public record TranslationUnit(
        Tokens tokens,
        boolean clang,
        List<Symbol.Variable> variables,
        List<Statement.Declaration> declarations,
        List<FunctionDefinition> functions,
        List<Symbol.Function> systemFunctions,
        List<Unparsed> unparsed) {

    /**
     * A function definition or a file-scope declaration that is missing from the tree.
     *
     * @param function the function, when only its body is at fault
     * @param reason one line that starts with the file and line of the fault
     */
    public record Unparsed(TokenRange range, Optional<Symbol.Function> function, String reason) implements Node {}
}

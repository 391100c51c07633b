package advise.toolchain;

import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * What an option of gcc or clang means to us, which decides the steps that get it. The first kind
 * whose pattern matches applies; an option that we do not know goes to every step.
 */
enum OptionKind {
    /** The command makes no object or program, so there is nothing to trace. */
    NO_CODE("-E|-S|-M|-MM|-###|-fsyntax-only|-emit-(llvm|ast)|--(preprocess|assemble|analyze|precompile)"
            + "|--(user-)?dependencies|--version|--help(=.*)?|--target-help|--?print-.*"
            + "|-dump(machine|version|fullversion|specs)"),
    COMPILE_ONLY("-c|--compile"),
    OUTPUT("-o(?!bj[cC]).*|--output(=.*)?"),
    LANGUAGE("-x.*|--language(=.*)?"),
    /** Extra files and messages. The user's own command has produced them, and our steps must not. */
    BYPRODUCT("-M[DFGJPQTV].*|-MMD|-Wp,-M.*|--write(-user)?-dependencies|--?save-temps.*|-v|--verbose|-H|-P|-CC?"
            + "|-d[DIMNU]|-fdirectives-only|-fpch-preprocess|-aux-info.*|-f(no-)?(diagnostics-|color-diagnostics).*"
            + "|-fmessage-length=.*|-fmax-errors=.*|-ferror-limit=.*|-Wfatal-errors|-Werror.*|--?pedantic.*"
            + "|-fanalyzer|-fopt-info.*|-fdump-.*|-fstack-usage|-ftime-(report|trace).*|--serialize-diagnostics"),
    /** Its work is done once the source is preprocessed. */
    PREPROCESSOR("-[DUI].*|-include.*|-imacros.*|--(include|imacros)(=.*)?|-i(quote|system|dirafter).*|-Wp,.*"
            + "|-Xpreprocessor|-finput-charset=.*|-trigraphs|-traditional-cpp"),
    /** Kept from the preprocessor, where -g3 would print macro definitions. */
    DEBUG("-g(?!cc-toolchain).*"),
    LINKER("-[lL].*|-Wl,.*|-Xlinker|-[Tuze]|--?shared|--?static(-.*)?|-rdynamic|-r|-s|-(no-)?pie|-fuse-ld=.*"),
    /** Chooses the machine or its C library, so the runtime is built with it too. */
    TARGET("-m(16|31|32|64|x32)|-mabi=.*|-m(big|little)-endian|-target|--target=.*|--sysroot(=.*)?|-isysroot.*|-B.*"
            + "|--?specs(=.*)?|--gcc-toolchain=.*"),
    OTHER(".*");

    private static final Pattern TAKES_NEXT_WORD = Pattern.compile(
            "-[oxDUILlABTuzeFG]|-M[FJQT]|-X(linker|assembler|preprocessor|clang|analyzer)|-T(text|data|bss)"
                    + "|-i(nclude|nclude-pch|macros|quote|system|system-after|dirafter|prefix|withprefix|withprefixbefore)"
                    + "|-i(sysroot|multilib|multiarch|framework|vfsoverlay)|-dump(base|base-ext|dir)"
                    + "|-(aux-info|wrapper|specs|target|arch|mllvm|rpath|framework|resource-dir|gcc-toolchain)"
                    + "|--(output|language|param|sysroot|specs|include|imacros|define-macro|undefine-macro|config)"
                    + "|--(include-directory|library-directory|for-linker|for-assembler|entry|std|serialize-diagnostics)");

    private final Pattern pattern;

    OptionKind(String pattern) {
        this.pattern = Pattern.compile(pattern, Pattern.DOTALL);
    }

    static OptionKind of(String option) {
        return Arrays.stream(values())
                .filter(kind -> kind.pattern.matcher(option).matches())
                .findFirst()
                .orElseThrow();
    }

    static boolean takesNextWord(String option) {
        return TAKES_NEXT_WORD.matcher(option).matches();
    }
}

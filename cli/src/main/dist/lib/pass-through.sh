# shellcheck shell=sh disable=SC2154
# Sourced by bin/advise. Starts the real compiler at once for a command that has no C to trace, such
# as -E or --version. It knows only the commonest spellings; on any doubt it returns, and Java decides.

has_nothing_to_trace() {
    no_code='' compiles='' other_input=''
    while [ $# -gt 0 ]; do
        case $1 in
        -E | -S | -M | -MM | -fsyntax-only | --version | -dumpmachine | -dumpversion | -print-*) no_code=1 ;;
        -c) compiles=1 ;;
        -o | -[DIU] | -M[FQT] | -include | -isystem) [ $# -gt 1 ] && shift || return ;;
        -x) other_input=1 && [ $# -gt 1 ] && shift || return ;;
        -mllvm | -framework | -gcc-toolchain) return 1 ;;
        -[DIUOWfgm]* | -std=* | -M[DP] | -MMD | -dM | -[Pvw] | -pipe | -pthread | -pedantic) ;;
        - | /dev/null | [!-@]*.[chi]) other_input=1 ;;
        [!-@]*.[sS]) ;;
        *) return 1 ;;
        esac
        shift
    done
    [ "$no_code" ] || { [ "$compiles" ] && [ -z "$other_input" ]; }
}

# A subshell, so that these variables cannot change the compiler's environment.
real_compiler() (
    [ -z "${ADVISE_CALLED_COMPILER-}" ] && has_nothing_to_trace "$@" &&
        compiler=$(command -v -- "${ADVISE_CC:-cc}") && [ -f "$compiler" ] && [ -x "$compiler" ] || exit
    case $(readlink -f -- "$compiler") in */advise | */advise-cc) exit 1 ;; esac
    printf '%s\n' "$compiler"
)

pass_through() {
    shift
    ADVISE_REAL_COMPILER=$(real_compiler "$@") || return 0
    export ADVISE_CALLED_COMPILER="$ADVISE_REAL_COMPILER"
    # For advise.h.
    export C_INCLUDE_PATH="${C_INCLUDE_PATH:+$C_INCLUDE_PATH:}$home/lib/include"
    export CPLUS_INCLUDE_PATH="${CPLUS_INCLUDE_PATH:+$CPLUS_INCLUDE_PATH:}$home/lib/include"
    exec "$ADVISE_REAL_COMPILER" "$@"
}

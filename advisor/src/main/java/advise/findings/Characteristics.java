package advise.findings;

import java.util.List;

/**
 * What a loop's own code looks like, after BFCA. Data is named as written, without subscripts.
 *
 * @param statements the simple statements, declarators and conditions in it, those of inner loops included
 * @param controlVariables those that its condition reads and that it changes
 * @param flaws why it is not well-formed; none if it is
 * @param pointerArithmetic whether it adds to or subtracts from a pointer, other than by a subscript
 * @param io whether it, or a function that it may call, may do I/O
 */
public record Characteristics(
        int lines,
        int statements,
        List<String> controlVariables,
        List<Flaw> flaws,
        boolean pointerArithmetic,
        boolean io,
        List<String> onlyRead,
        List<String> onlyWritten,
        List<String> readAndWritten) {

    /** A well-formed loop is a {@code for} with one control variable whose iterations can be counted at its start. */
    public enum Flaw {
        NOT_A_FOR,
        NO_CONTROL_VARIABLE,
        SEVERAL_CONTROL_VARIABLES,
        /** The control variable does not move by one step, or the bound changes. */
        NOT_COUNTED,
        EARLY_EXIT,
        SIDE_ENTRY
    }
}
